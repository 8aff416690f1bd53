import { batchOf, dig, hit, isOn, parameters, parseJson, scriptAt, type Vendor } from './wire.ts';

const adobe: Vendor = {
  key: 'adobe-analytics',
  name: 'Adobe Analytics',
  loader: scriptAt(/\/(?:AppMeasurement|s_code)(?:\.min)?\.js/),
  hits(request) {
    const { url, body } = request;
    const [, suites] =
      /\/b\/ss\/([^/]+)\/\d/.exec(url.pathname) ?? /^\/b\/ss\/([^/]+)\//.exec(url.pathname) ?? [];
    if (suites !== undefined) {
      const query = parameters(request, body);
      const event = query.get('pe') ?? 'page view';
      return suites.split(',', 20).map((suite) => hit(suite, event, !query.has('pe'), query.get('g')));
    }
    const configId = url.searchParams.get('configId');
    if (!url.pathname.startsWith('/ee/') || configId === null) return null;
    if (!/\/(?:interact|collect)$/.test(url.pathname)) return [];
    return batchOf(dig(parseJson(body), 'events')).map((item) => {
      const type = dig(item, 'xdm', 'eventType');
      return hit(configId, type, type === 'web.webpagedetails.pageViews');
    });
  },
};

const adobeLaunch: Vendor = {
  key: 'adobe-launch',
  name: 'Adobe Launch',
  loader: scriptAt(/\/(launch-[\w-]+?)(?:\.min)?\.js/, 'assets.adobedtm.com'),
};

const MATOMO_NON_VIEWS = ['e_c', 'link', 'download', 'ping', 'idgoal', 'search', 'c_n', 'ca'];

const matomo: Vendor = {
  key: 'matomo',
  name: 'Matomo',
  loader: scriptAt(/\/(?:matomo|piwik)\.js(?:\?|$)/),
  snippet: /['"]setSiteId['"]\s*,\s*['"]?(\d{1,10})/g,
  hits(request) {
    if (!/\/(?:matomo|piwik)\.php$/.test(request.url.pathname)) return null;
    return batchOf(dig(parseJson(request.body), 'requests') ?? request.body).map((form) => {
      const query = parameters(request, typeof form === 'string' ? form : '');
      const other = MATOMO_NON_VIEWS.find((name) => query.has(name));
      const event = hit(
        query.get('idsite'),
        query.get('e_a') ?? other ?? 'page view',
        !other,
        query.get('url'),
      );
      return { ...event, isCookieless: query.get('_id') === '' };
    });
  },
};

const plausible: Vendor = {
  key: 'plausible',
  name: 'Plausible',
  loader: scriptAt(/^\/js\/.*\.js/, 'plausible.io'),
  hits({ url, body }) {
    if (!url.pathname.endsWith('/api/event')) return null;
    const json = parseJson(body);
    const [name, page, domain] = ['name', 'url', 'domain'].map(
      (key) => dig(json, key) ?? dig(json, key.charAt(0)),
    );
    // Sites proxy it on their own host, where the path alone could be anything.
    if (!isOn(url, 'plausible.io') && !(name && page && domain)) return null;
    return [{ ...hit(domain, name, name === 'pageview', page), isCookieless: true }];
  },
};

const segment: Vendor = {
  key: 'segment',
  name: 'Segment',
  loader: scriptAt(/^\/analytics\.js\/v1\/(\w+)\//, 'cdn.segment.com', 'cdn.segment.io'),
  snippet: /analytics\.load\(\s*['"](\w{20,40})['"]/g,
  reply: '{"success":true}',
  hits({ url, body }) {
    if (!isOn(url, 'api.segment.io', 'segmentapis.com')) return null;
    if (url.pathname === '/v1/m') return [];
    const json = parseJson(body);
    return batchOf(dig(json, 'batch') ?? json).map((item) => {
      const type = dig(item, 'type') ?? (url.pathname === '/v1/p' ? 'page' : null);
      const page = dig(item, 'context', 'page', 'url');
      return hit(dig(json, 'writeKey'), dig(item, 'event') ?? type, type === 'page', page);
    });
  },
};

const mixpanel: Vendor = {
  key: 'mixpanel',
  name: 'Mixpanel',
  maySendNothing: true,
  loader: scriptAt(/^\/libs\/mixpanel/, 'cdn.mxpnl.com', 'cdn4.mxpnl.com'),
  snippet: /mixpanel\.init\(\s*['"](\w{20,40})['"]/g,
  reply: '1',
  hits(request) {
    if (!/^api(?:-\w+)?\.mixpanel\.com$/.test(request.url.hostname)) return null;
    if (!request.url.pathname.startsWith('/track')) return [];
    const data = parameters(request, request.body).get('data') ?? request.body;
    return batchOf(parseJson(data) ?? parseJson(Buffer.from(data, 'base64').toString())).map((item) => {
      const [event, properties] = [dig(item, 'event'), dig(item, 'properties')];
      return hit(
        dig(properties, 'token'),
        event,
        event === '$mp_web_page_view',
        dig(properties, '$current_url'),
      );
    });
  },
};

const amplitude: Vendor = {
  key: 'amplitude',
  name: 'Amplitude',
  maySendNothing: true,
  loader: scriptAt(
    /^\/libs\/(?:amplitude|analytics-browser)|^\/script\/(\w+)\.js/,
    'cdn.amplitude.com',
    'cdn.eu.amplitude.com',
  ),
  snippet: /amplitude(?:\.getInstance\(\))?\.init\(\s*['"](\w{20,40})['"]/g,
  reply: '{"code":200}',
  hits(request) {
    if (!/^api2?(?:\.eu)?\.amplitude\.com$/.test(request.url.hostname)) return null;
    const [json, form] = [parseJson(request.body), parameters(request, request.body)];
    return batchOf(dig(json, 'events') ?? parseJson(form.get('e'))).map((item) => {
      const type = dig(item, 'event_type');
      const page = dig(item, 'event_properties', '[Amplitude] Page Location');
      return hit(dig(json, 'api_key') ?? form.get('client'), type, type === '[Amplitude] Page Viewed', page);
    });
  },
};

const hotjar: Vendor = {
  key: 'hotjar',
  name: 'Hotjar',
  maySendNothing: true,
  loader: scriptAt(/^\/c\/hotjar-(\d+)\.js/, 'static.hotjar.com'),
  snippet: /hjid\s*:\s*(\d{3,12})/g,
  hits({ url }) {
    if (!isOn(url, 'in.hotjar.com', 'hotjar.io') && !/^ws\w*\.hotjar\.com$/.test(url.hostname)) return null;
    const [, site] = /\/(?:sites|sessions)\/(\d+)/.exec(url.pathname) ?? [];
    return [hit(site ?? url.searchParams.get('site_id'), null, false)];
  },
};

const clarity: Vendor = {
  key: 'clarity',
  name: 'Microsoft Clarity',
  loader: scriptAt(/^\/tag\/(?:uet\/)?(\w+)/, 'clarity.ms'),
  hits({ url, body }) {
    if (!isOn(url, 'clarity.ms')) return null;
    if (url.pathname === '/c.gif') return [];
    // The envelope's fifth item is the project. A compressed body names none.
    return url.pathname.endsWith('/collect') ? [hit(dig(parseJson(body), 'e', '4'), null, false)] : null;
  },
};

export const ANALYTICS_VENDORS = [
  adobe,
  adobeLaunch,
  matomo,
  plausible,
  segment,
  mixpanel,
  amplitude,
  hotjar,
  clarity,
];
