import { batchOf, dig, hit, isOn, parameters, parseJson, scriptAt, type Vendor } from './wire.ts';

const metaPixel: Vendor = {
  key: 'meta-pixel',
  name: 'Meta Pixel',
  loader: scriptAt(/\/fbevents\.js|^\/signals\/config\/(\d+)/, 'connect.facebook.net'),
  snippet: /fbq\(\s*['"]init['"]\s*,\s*['"]?(\d{5,20})/g,
  hits(request) {
    if (!isOn(request.url, 'facebook.com')) return null;
    if (request.url.pathname.startsWith('/privacy_sandbox/')) return [];
    if (!/^\/tr\/?$/.test(request.url.pathname)) return null;
    const query = parameters(request, request.body);
    return [hit(query.get('id'), query.get('ev'), query.get('ev') === 'PageView', query.get('dl'))];
  },
};

const linkedIn: Vendor = {
  key: 'linkedin',
  name: 'LinkedIn Insight Tag',
  loader: scriptAt(/^\/li\.lms-analytics\//, 'snap.licdn.com'),
  snippet: /_linkedin_partner_id\s*=\s*['"]?(\d{3,20})/g,
  hits({ url }) {
    if (!isOn(url, 'ads.linkedin.com')) return null;
    const query = url.searchParams;
    if (!/^\/collect\/?$/.test(url.pathname)) return [];
    const isPageView = !query.has('conversionId');
    const ids = (query.get('pid') ?? '').split(',', 20);
    return ids.map((id) => hit(id, isPageView ? 'page view' : 'conversion', isPageView, query.get('url')));
  },
};

const tikTok: Vendor = {
  key: 'tiktok',
  name: 'TikTok Pixel',
  loader: scriptAt(/^\/i18n\/pixel\/(?:events|sdk)\.js(?:.*[?&]sdkid=(\w+))?/, 'analytics.tiktok.com'),
  snippet: /ttq\.load\(\s*['"](\w{10,30})['"]/g,
  hits({ url, body }) {
    if (!isOn(url, 'analytics.tiktok.com') || !url.pathname.startsWith('/api/')) return null;
    if (!/^\/api\/v2\/pixel(?:\/batch)?\/?$/.test(url.pathname)) return [];
    const json = parseJson(body);
    return batchOf(dig(json, 'batch') ?? json).map((item) => {
      const [event, context] = [dig(item, 'event'), dig(item, 'context')];
      return hit(dig(context, 'pixel', 'code'), event, event === 'Pageview', dig(context, 'page', 'url'));
    });
  },
};

const bing: Vendor = {
  key: 'bing',
  name: 'Microsoft Advertising UET',
  loader: scriptAt(/^\/bat\.js|^\/p\/action\/(\d+)/, 'bat.bing.com', 'bat.bing.net'),
  hits({ url }) {
    if (!isOn(url, 'bat.bing.com', 'bat.bing.net') || !/^\/actionp?\//.test(url.pathname)) return null;
    const query = url.searchParams;
    const event = hit(query.get('ti'), query.get('evt'), query.get('evt') === 'pageLoad', query.get('p'));
    // `asc` is UET's own consent mode: ad storage granted or denied.
    return [{ ...event, isCookieless: query.get('asc') === 'D' }];
  },
};

export const ADVERTISING_VENDORS = [metaPixel, linkedIn, tikTok, bing];
