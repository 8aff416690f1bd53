import { htmlDocument, send } from '../handlers.ts';
import type { Site } from '../testnet.ts';
import { stylesheet } from './kit/layout.ts';
import { zone } from './kit/zone.ts';

const name = 'frontrow-tickets.test';

const html = htmlDocument(
  'Just a moment...',
  `<main><h1>${name}</h1><p>Verifying you are human. This may take a few seconds.</p>
<noscript>Enable JavaScript and cookies to continue</noscript></main><script>window._cf_chl_opt={cType:'managed',cZone:'${name}'}</script>`,
  `<meta name="robots" content="noindex,nofollow"><link rel="icon" href="data:,"><style>${stylesheet('#0051c3', '#fff', 'system-ui,sans-serif')}</style>`,
);

/** A ticket seller that meets every request with a bot challenge. */
export const challenged: Site = {
  name,
  handler: send(403, html, {
    server: 'cloudflare',
    'cf-mitigated': 'challenge',
    'cache-control': 'no-store',
  }),
  records: zone(name, {
    host: 'edgecloud.test',
    mail: ['in1.postroom.test', 'in2.postroom.test'],
    txt: ['v=spf1 include:spf.postroom.test include:bulkmail.test -all'],
    dmarc: 'v=DMARC1; p=reject',
    caa: true,
  }),
};
