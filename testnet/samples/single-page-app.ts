import { canonical, file, htmlDocument, routes, send, withHeaders } from '../handlers.ts';
import type { Site } from '../testnet.ts';
import { gzipped, stylesheet } from './kit/layout.ts';
import { CACHED, illustration } from './kit/pictures.ts';
import { robots } from './kit/sitemaps.ts';
import { zone } from './kit/zone.ts';

const name = 'tallyboard.test';

// The 555-01 numbers are kept for fiction.
const script = `
const views = {
  '/': '<h1>Shift planning without the spreadsheet</h1><p>Tallyboard builds the rota, tracks the hours and tells your team.</p><img src="/assets/board.svg" alt="" width="800" height="500">',
  '/pricing': '<h1>Pricing</h1><ul class="cards"><li><h2>Starter</h2><p>Free for five people.</p></li><li><h2>Team</h2><p>$4 a person each month.</p></li></ul>',
  '/contact': '<h1>Contact</h1><p><a href="mailto:support@${name}">support@${name}</a> or <a href="tel:+14155550132">(415) 555-0132</a></p>',
};
function show() {
  document.getElementById('root').innerHTML =
    '<header><a class="brand" href="/">Tallyboard</a><nav><a href="/pricing">Pricing</a><a href="/contact">Contact</a></nav></header><main>' +
    (views[location.pathname] || '<h1>Page not found</h1>') + '</main><footer>Tallyboard, Inc.</footer>';
}
function startAnalytics() {
  window.dataLayer = window.dataLayer || [];
  window.gtag = function () { dataLayer.push(arguments); };
  gtag('js', new Date());
  gtag('config', 'G-TESTNET002');
  document.head.append(Object.assign(document.createElement('script'), { src: 'https://www.googletagmanager.com/gtag/js?id=G-TESTNET002' }));
}
function askForConsent() {
  document.body.insertAdjacentHTML('beforeend',
    '<div id="cookie-consent" role="dialog" aria-label="Cookie consent"><p>We use cookies to learn how Tallyboard is used.</p>' +
    '<button value="granted">Accept all</button> <button value="denied">Reject all</button></div>');
  document.getElementById('cookie-consent').onclick = ({ target, currentTarget }) => {
    if (!target.value) return;
    localStorage.consent = target.value;
    currentTarget.remove();
    if (target.value === 'granted') startAnalytics();
  };
}
addEventListener('popstate', show);
addEventListener('click', (event) => {
  const link = event.target.closest('a[href^="/"]');
  if (!link) return;
  event.preventDefault();
  history.pushState(null, '', link.href);
  show();
});
show();
if (localStorage.consent === 'granted') startAnalytics();
else if (!localStorage.consent) askForConsent();
`;

const styles = `${stylesheet('#4338ca', '#f7f7fd', 'system-ui,sans-serif')}
#cookie-consent{position:fixed;inset:auto 0 0;padding:1rem 2rem 2rem;background:#fff;box-shadow:0 0 0 100vmax #0007}`;

const shell = htmlDocument(
  'Tallyboard',
  '<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>',
  `<meta name="description" content="Shift planning and time tracking for small teams."><link rel="icon" href="/assets/board.svg">
<script type="module" src="/assets/index-4f9c2a71.js"></script><link rel="stylesheet" href="/assets/index-b03e55d8.css">`,
);

/** A single-page app behind a consent banner. As such apps do, it answers every unknown path with its shell. */
export const singlePageApp: Site = {
  name,
  handler: withHeaders(
    { server: 'Netlify', 'strict-transport-security': 'max-age=31536000' },
    canonical(
      `https://${name}`,
      routes(
        {
          '/assets/index-4f9c2a71.js': gzipped('text/javascript', script, CACHED),
          '/assets/index-b03e55d8.css': file('text/css', styles, CACHED),
          '/assets/board.svg': illustration(245),
          '/robots.txt': robots('Disallow:'),
        },
        send(200, shell),
      ),
    ),
  ),
  records: zone(name, {
    host: 'edgecloud.test',
    mail: ['in1.postroom.test'],
    txt: [
      'v=spf1 include:spf.postroom.test include:bulkmail.test ~all',
      'stripe-verification=testnet-tallyboard',
    ],
    dmarc: 'v=DMARC1; p=quarantine; pct=100',
    caa: true,
  }),
};
