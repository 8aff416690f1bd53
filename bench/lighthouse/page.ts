import { file, page, routes } from '../../testnet/handlers.ts';
import type { Site } from '../../testnet/testnet.ts';

const lines = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n');

const cards = lines(
  60,
  (n) => `<li class="card-${n}"><h2>Product ${n}</h2><p>Made by hand, to last.</p></li>`,
);

/** A shop behind 1.1 MB of blocking CSS and JavaScript. Its score rests on bytes, so it hardly moves with load. */
export const HEAVY_SHOP: Site = {
  name: 'heavy-shop.test',
  // The stock command could be made to trust our authority only by ignoring certificate errors.
  certificate: false,
  handler: routes({
    '/': page(
      'Heavy shop',
      `<main><h1>Heavy shop</h1><ul>${cards}</ul></main>`,
      '<link rel="stylesheet" href="/theme.css"><script src="/vendor.js"></script>',
    ),
    '/theme.css': file(
      'text/css',
      lines(4000, (n) => `/* ${'theme '.repeat(15)} */ .card-${n}{padding:${n % 9}px}`),
    ),
    '/vendor.js': file(
      'text/javascript',
      lines(4000, (n) => `/* ${'vendor '.repeat(17)} */ function widget${n}(){return ${n}}`),
    ),
  }),
};
