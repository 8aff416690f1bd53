import { routes, send } from '../handlers.ts';
import type { Site } from '../testnet.ts';

export const PRANK_TITLE = `<img src=x onerror="document.title='pranked'"><b>Jokes</b> & tricks`;

const html = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${PRANK_TITLE}</title>
<meta name="description" content="<script>document.title='pranked'</script>"></head>
<body><main><h1>Jokes and tricks</h1><p>We sell whoopee cushions, false noses and itching powder.</p>
<p><a href="javascript:document.title='pranked'//facebook.com/pranks">Follow us</a></p></main></body></html>`;

/** Nobody tracks it, so it is there to be added. Its title and description are markup, which must stay text. */
export const prankster: Site = { name: 'prank-shop.test', handler: routes({ '/': send(200, html) }) };
