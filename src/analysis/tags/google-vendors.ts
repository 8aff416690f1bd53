import { decodeConsentMode } from './consent-mode.ts';
import { type Hit, hit, isOn, lineBatch, scriptAt, type Vendor } from './wire.ts';

const ADS_HOSTS = ['doubleclick.net', 'googleadservices.com', 'googlesyndication.com'];
const isGoogleSearchHost = ({ hostname }: URL): boolean =>
  /^(?:www\.)?google\.(?:com?\.)?[a-z]{2,3}$/.test(hostname);

/** On any host, since a site may serve Google's scripts itself. */
function gtagLoader(id: string): Vendor['loader'] {
  return scriptAt(new RegExp(`/gtag/(?:js|destination)\\?(?:[^#]*&)?id=(${id})(?:&|$)`));
}

function gtagSnippet(id: string): RegExp {
  return new RegExp(`gtag\\(\\s*['"]config['"]\\s*,\\s*['"](${id})['"/]`, 'g');
}

function withConsent(plain: Hit, query: URLSearchParams, storage: 'adStorage' | 'analyticsStorage'): Hit {
  const consent = decodeConsentMode(query.get('gcs'), query.get('gcd'));
  return { ...plain, consent, isCookieless: consent?.[storage] === false };
}

const GA4_ID = 'G-[A-Z0-9]{4,20}';
const UA_ID = 'UA-\\d{1,12}-\\d{1,4}';
const ADS_ID = 'AW-\\d{4,20}';

const ga4: Vendor = {
  key: 'ga4',
  name: 'Google Analytics 4',
  loader: gtagLoader(GA4_ID),
  snippet: gtagSnippet(GA4_ID),
  hits(request) {
    const { url } = request;
    const query = url.searchParams;
    // Google tag gateway hides the path, but not the parameters.
    const isHit = url.pathname.endsWith('/g/collect') || query.get('v') === '2';
    if (isGoogleSearchHost(url) && url.pathname === '/ads/ga-audiences') return [];
    if (!isHit || !query.get('tid')?.startsWith('G-')) return null;
    if (isOn(url, 'doubleclick.net')) return [];
    return lineBatch(request).map((line) => {
      const event = hit(line.get('tid'), line.get('en'), line.get('en') === 'page_view', line.get('dl'));
      return withConsent(event, line, 'analyticsStorage');
    });
  },
};

const universalAnalytics: Vendor = {
  key: 'universal-analytics',
  name: 'Universal Analytics',
  loader: (url) =>
    gtagLoader(UA_ID)(url) ?? scriptAt(/^\/(?:analytics|ga|urchin)\.js/, 'google-analytics.com')(url),
  snippet: new RegExp(`['"](?:config|create|_setAccount)['"]\\s*,\\s*['"](${UA_ID})['"]`, 'g'),
  hits(request) {
    const { url } = request;
    if (!/\/(?:collect|batch|__utm\.gif)$/.test(url.pathname)) return null;
    const hits = lineBatch(request).flatMap((line) => {
      const tagId = line.get('tid') ?? line.get('utmac');
      const type = line.get('t') ?? line.get('utmt') ?? 'pageview';
      const event = hit(tagId, type, type === 'pageview', line.get('dp') ?? line.get('dl'));
      return tagId?.startsWith('UA-') ? withConsent(event, line, 'analyticsStorage') : [];
    });
    if (hits.length === 0) return null;
    return isOn(url, 'doubleclick.net') ? [] : hits;
  },
};

const googleAds: Vendor = {
  key: 'google-ads',
  name: 'Google Ads',
  loader: (url) =>
    gtagLoader(ADS_ID)(url) ?? scriptAt(/^\/pagead\/conversion(?:_async)?\.js/, 'googleadservices.com')(url),
  snippet: gtagSnippet(ADS_ID),
  hits({ url }) {
    if (!isOn(url, ...ADS_HOSTS) && !isGoogleSearchHost(url)) return null;
    const query = url.searchParams;
    if (/^\/pagead\/1p-(?:user-list|conversion)\//.test(url.pathname)) return [];
    const [, number] = /^\/pagead\/(?:viewthroughconversion|conversion)\/(\d+)/.exec(url.pathname) ?? [];
    if (number === undefined && !url.pathname.endsWith('/ccm/collect')) return null;
    const tagId = number ? `AW-${number}` : query.get('tid');
    if (!tagId?.startsWith('AW-')) return [];
    // One page view goes to several of these endpoints, so none is counted as one.
    return [withConsent(hit(tagId, query.get('en') ?? query.get('label'), false), query, 'adStorage')];
  },
};

const floodlight: Vendor = {
  key: 'floodlight',
  name: 'Floodlight',
  maySendNothing: true,
  loader: gtagLoader('DC-\\d{4,20}'),
  snippet: gtagSnippet('DC-\\d{4,20}'),
  hits({ url }) {
    const [, number] = /\/activityi?[;/](?:.*;)?src=(\d+)/.exec(url.pathname) ?? [];
    if (!isOn(url, ...ADS_HOSTS) || number === undefined) return null;
    const query = new URLSearchParams(url.pathname.replaceAll(';', '&'));
    return [withConsent(hit(`DC-${number}`, query.get('cat'), false), query, 'adStorage')];
  },
};

const gtm: Vendor = {
  key: 'gtm',
  name: 'Google Tag Manager',
  loader: scriptAt(/^(?!.*\/ns\.html)[^?]*\?(?:[^#]*&)?id=(GTM-[A-Z0-9]{4,20})(?:&|$)/),
  snippet: /['"]script['"]\s*,\s*['"]\w{1,50}['"]\s*,\s*['"](GTM-[A-Z0-9]{4,20})['"]/g,
};

/** A `GT-` id only routes to GA4 and Ads ids, which the hits then name. */
const googleTag: Vendor = { key: 'google-tag', name: 'Google tag', loader: gtagLoader('GT-[A-Z0-9]{4,20}') };

export const GOOGLE_VENDORS = [ga4, universalAnalytics, googleAds, floodlight, gtm, googleTag];
