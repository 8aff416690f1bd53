import { canonical, file, type Handler, page, routes, send } from '../handlers.ts';
import type { Site } from '../testnet.ts';
import { BANNERS, plainBanner, withConsent } from './banners.ts';
import {
  consentMode,
  gtag,
  inline,
  metaPixel,
  plausibleElement,
  tagManager,
  universalAnalytics,
} from './snippets.ts';
import { UNPUBLISHED_CONTAINER } from './vendors.ts';

/** A site whose pages have these bodies. Its home page links to every path in `pages` and in `linked`. */
export function taggedSite(
  name: string,
  pages: Record<string, string>,
  linked: Record<string, Handler> = {},
): Site {
  const menu = Object.keys({ ...pages, ...linked }).map((path) => `<a href="${path}">${path}</a>`);
  const handlers = Object.entries(pages).map(
    ([path, body]) => [path, page(name, `<h1>${name}</h1>${menu.join(' ')}${body}`)] as const,
  );
  return {
    name,
    handler: canonical(`https://${name}`, routes({ ...Object.fromEntries(handlers), ...linked })),
  };
}

const ga4 = inline(gtag('G-TESTNET100'));
const managed = inline(tagManager('GTM-TESTNET1')) + plausibleElement('correct.test');
const advancedMode = inline(consentMode('default', 'denied') + gtag('G-TESTNET100'));
const hit = (id: string): string =>
  `'https://region1.google-analytics.com/g/collect?v=2&en=page_view&tid=${id}'`;

const transports = `<iframe src="/frame.xml"></iframe><iframe src="https://player.test/"></iframe>
<iframe name="post"></iframe><form method="post" target="post" action="https://www.facebook.com/tr/"><input name="id" value="100000000000002"><input name="ev" value="PageView"></form>
<script>document.forms[0].submit();new Worker('/worker.xml');navigator.serviceWorker.register('/service-worker.xml');
navigator.sendBeacon('/metrics/ga/g/c?v=2&tid=G-GATEWAY',new Blob(['en=page_view\\r\\nen=scroll']));
fetch('https://api.segment.io/v1/p',{method:'POST',headers:{'content-type':'application/json'},body:'{"writeKey":"preflighted"}'});
new WebSocket('wss://ws.hotjar.com/api/v2/client/ws?site_id=1234567');
addEventListener('pagehide',()=>navigator.sendBeacon(${hit('G-UNLOAD')}))</script>`;

const worker = (id: string): Handler => file('text/javascript', `fetch(${hit(id)},{method:'POST'})`);

/** A site for each state and each problem. */
export const TAG_SITES: Site[] = [
  taggedSite(
    'correct.test',
    { '/': managed, '/about': managed, '/private/area': '' },
    {
      '/gone': send(500, 'Broken'),
      '/robots.txt': file('text/plain', 'User-agent: *\nDisallow: /private/'),
    },
  ),
  taggedSite('ads-only.test', { '/': inline(gtag('AW-1000000001')) }),
  taggedSite('faulty.test', {
    '/':
      ga4 +
      ga4 +
      inline(universalAnalytics('UA-1000001-1') + tagManager(UNPUBLISHED_CONTAINER)) +
      '<script async src="https://www.googletagmanager.com/gtag/js?id=G-NOCONFIG"></script>',
    '/checkout': '',
  }),
  taggedSite('onetrust.test', { '/': withConsent(BANNERS.onetrust, gtag('G-TESTNET100')) }),
  taggedSite('cookiebot.test', {
    '/': advancedMode + withConsent(BANNERS.cookiebot, consentMode('update', 'granted')),
  }),
  taggedSite('didomi.test', { '/': inline(metaPixel('100000000000001')) + withConsent(BANNERS.didomi, '') }),
  taggedSite('usercentrics.test', {
    '/': withConsent(BANNERS.usercentrics, '') + inline(`if(localStorage.answer){${gtag('G-TESTNET100')}}`),
  }),
  taggedSite('own-banner.test', {
    '/': withConsent(
      plainBanner('Wir verwenden Cookies.', 'Alle akzeptieren', 'Nur notwendige akzeptieren'),
      tagManager('GTM-TESTNET1'),
    ),
  }),
  taggedSite(
    'transports.test',
    { '/': transports },
    {
      '/frame.xml': page('Frame', inline(`navigator.sendBeacon(${hit('G-FRAME')})`)),
      '/worker.xml': worker('G-WORKER'),
      '/service-worker.xml': worker('G-SERVICE'),
    },
  ),
  taggedSite('player.test', { '/': inline(`navigator.sendBeacon(${hit('G-EMBEDDED')})`) }),
];
