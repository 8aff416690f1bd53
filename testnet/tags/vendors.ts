import { file, type Handler, routes, send } from '../handlers.ts';
import type { Site } from '../testnet.ts';

// Small scripts of our own that take the vendors' documented calls and send hits in their formats.
const GTAG = `(() => {
if (window.google_tag_data) return;
window.google_tag_data = {};
const consent = {}, ids = [];
const bit = (type) => (consent[type] === 'denied' ? 0 : 1);
function send(id, names) {
  const query = new URLSearchParams({ dl: location.href });
  if (Object.keys(consent).length) query.set('gcs', 'G1' + bit('ad_storage') + bit('analytics_storage'));
  else query.set('gcd', '13l3l3l3l1l1');
  if (id.startsWith('G-')) navigator.sendBeacon('https://region1.google-analytics.com/g/collect?v=2&tid=' + id + '&' + query, names.map((name) => 'en=' + name).join('\\r\\n'));
  if (id.startsWith('AW-')) document.head.append(Object.assign(document.createElement('script'), { src: 'https://googleads.g.doubleclick.net/pagead/viewthroughconversion/' + id.slice(3) + '/?' + query }));
}
function run([command, subject, values]) {
  if (command === 'consent') Object.assign(consent, values);
  if (command === 'consent' && subject === 'update') for (const id of ids) send(id, ['user_engagement']);
  if (command === 'config') ids.push(subject), send(subject, ['page_view', 'scroll']);
  if (command === 'event') for (const id of ids) send(id, [subject]);
}
const take = (entry) => entry.length && run(entry);
(window.dataLayer ||= []).forEach(take);
dataLayer.push = take;
addEventListener('pagehide', () => ids.forEach((id) => send(id, ['user_engagement'])));
})();`;

/** A container named GTM-X holds the GA4 tag G-X. */
const GTM = `(() => {
const id = new URL(document.currentScript.src).searchParams.get('id').replace('GTM-', 'G-');
(window.dataLayer ||= []).push(['config', id]);
document.head.append(Object.assign(document.createElement('script'), { src: 'https://www.googletagmanager.com/gtag/js?id=' + id }));
})();`;

const ANALYTICS = `(() => {
let id;
for (const [command, value] of ga.q) {
  if (command === 'create') id = value;
  if (command === 'send') fetch('https://www.google-analytics.com/j/collect?v=1&tid=' + id + '&t=' + value, { method: 'POST' });
}
})();`;

const FBEVENTS = `(() => {
let id;
for (const [command, value] of fbq.queue) {
  if (command === 'init') id = value;
  if (command === 'track') new Image().src = 'https://www.facebook.com/tr/?' + new URLSearchParams({ id, ev: value, dl: location.href });
}
})();`;

const PLAUSIBLE = `if (!navigator.webdriver || window.__plausible)
fetch('https://plausible.io/api/event', { method: 'POST', body: JSON.stringify({ n: 'pageview', u: location.href, d: document.currentScript.dataset.domain }) });`;

/** Google answers 404 for this container, as for one that was never published. */
export const UNPUBLISHED_CONTAINER = 'GTM-GONE000';
/** Google answers 503 for this one. */
export const UNREACHABLE_CONTAINER = 'GTM-DOWN000';

const script = (source: string): Handler => file('text/javascript', source);
const collector = send(204, '', { 'access-control-allow-origin': '*' });

const container: Handler = (request, response) => {
  const id = new URLSearchParams(request.url?.split('?')[1]).get('id');
  const status = id === UNPUBLISHED_CONTAINER ? 404 : id === UNREACHABLE_CONTAINER ? 503 : null;
  (status ? send(status, '<!doctype html><title>Error</title>') : script(GTM))(request, response);
};

const SCRIPTS: Record<string, Record<string, Handler>> = {
  'googletagmanager.com': { '/gtag/js': script(GTAG), '/gtm.js': container },
  'google-analytics.com': { '/analytics.js': script(ANALYTICS) },
  'connect.facebook.net': { '/en_US/fbevents.js': script(FBEVENTS) },
  'plausible.io': { '/js/script.js': script(PLAUSIBLE) },
};

const HOSTS = [
  ...Object.keys(SCRIPTS),
  'region1.google-analytics.com',
  'googleads.g.doubleclick.net',
  'facebook.com',
  'api.segment.io',
  'ws.hotjar.com',
];

/** The vendors' hosts, on loopback. Every path that is not a script is a collector. */
export const TAG_VENDORS: Site[] = HOSTS.map((name) => ({
  name,
  handler: routes(SCRIPTS[name] ?? {}, collector),
  certificate: { names: HOSTS.flatMap((host) => [host, `www.${host}`]) },
}));

/** Those of the testnet's requests that reached a collector. */
export function collected(requests: string[]): string[] {
  return requests.filter((request) => {
    const { hostname, pathname } = new URL(request);
    const host = hostname.replace(/^www\./, '');
    return HOSTS.includes(host) && SCRIPTS[host]?.[pathname] === undefined;
  });
}
