import { page, routes } from '../handlers.ts';
import type { Site } from '../testnet.ts';

const title = 'Hollin Letterpress';
const body = `<main><h1>${title}</h1><p>We print business cards, menus and wedding stationery by hand.</p></main>`;

/** Nobody tracks it and no feed lists it. Only a link from the agency tells of it. */
export const linkedOnly: Site = {
  name: 'hollin-letterpress.test',
  handler: routes({ '/': page(title, body) }),
};
