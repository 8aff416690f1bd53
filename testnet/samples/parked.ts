import { htmlDocument, routes, send, withHeaders } from '../handlers.ts';
import type { Site } from '../testnet.ts';
import { stylesheet } from './kit/layout.ts';
import { zone } from './kit/zone.ts';

const name = 'best-garden-sheds.test';

const html = htmlDocument(
  `${name} is for sale`,
  `<main><h1>${name}</h1><p>This domain is for sale. Make it yours today, with a safe transfer.</p>
<p><a class="button" href="mailto:offers@namebazaar.test">Buy this domain</a></p></main><footer>Parked with Name Bazaar</footer>`,
  `<link rel="icon" href="data:,"><style>${stylesheet('#166534', '#f1f5f1', 'Arial,sans-serif')}body{text-align:center}</style>`,
);

/** A name that is for sale, and takes no mail. */
export const parked: Site = {
  name,
  handler: withHeaders({ server: 'openresty' }, routes({ '/': send(200, html) })),
  records: zone(name, {
    host: 'namebazaar.test',
    mail: ['.'],
    txt: ['v=spf1 -all'],
    dmarc: 'v=DMARC1; p=reject',
  }),
};
