import { gzipSync } from 'node:zlib';
import { file, type Handler, htmlDocument, send } from '../../handlers.ts';

export interface Layout {
  brand: string;
  language: string;
  /** Path to label. */
  menu: Record<string, string>;
  head: string;
  footer: string;
}

export interface Content {
  title: string;
  description?: string;
  body: string;
  head?: string;
}

export function stylesheet(accent: string, paper: string, font: string): string {
  return `*{box-sizing:border-box}body{margin:0;background:${paper};color:#1d2327;font:1.06rem/1.6 ${font}}
header,main,footer{padding:1.25rem max(1.25rem,50% - 32rem)}a{color:${accent}}h1{font-size:2.4rem;line-height:1.15}
header{display:flex;flex-wrap:wrap;justify-content:space-between;align-items:center;background:${accent}}
header a{display:inline-block;padding:.7rem;color:#fff;text-decoration:none}.brand{font-size:1.35rem;font-weight:700}
main{min-height:65vh}footer{border-top:1px solid #0002;font-size:.95rem}footer a{display:inline-block;padding:.4rem}
img{max-width:100%;height:auto;border-radius:.5rem}address{font-style:normal}td,th{padding:.4rem 1.5rem .4rem 0;text-align:left}
.cards{display:grid;grid-template-columns:repeat(auto-fit,minmax(15rem,1fr));gap:1.5rem;margin:2rem 0;padding:0;list-style:none}
.cards>*{padding:1rem 1.25rem;border-radius:.75rem;background:#fff;box-shadow:0 1px 4px #0002}
.button,button{display:inline-block;padding:.75rem 1.4rem;border:0;border-radius:.4rem;background:${accent};color:#fff;font:inherit;text-decoration:none}`;
}

export function render(layout: Layout, { title, description, body, head = '' }: Content): string {
  const menu = Object.entries(layout.menu).map(([path, label]) => `<a href="${path}">${label}</a>`);
  return htmlDocument(
    title,
    `<header><a class="brand" href="/">${layout.brand}</a><nav>${menu.join(' ')}</nav></header>
<main>${body}</main>
<footer>${layout.footer}</footer>`,
    `${description ? `<meta name="description" content="${description}">` : ''}${layout.head}${head}`,
    layout.language,
  );
}

/** Compresses for clients that take it. */
export function gzipped(type: string, text: string, headers: Record<string, string> = {}): Handler {
  const plain = file(type, text, { vary: 'accept-encoding', ...headers });
  const packed = file(type, gzipSync(text), {
    vary: 'accept-encoding',
    'content-encoding': 'gzip',
    ...headers,
  });
  return (request, response) =>
    (request.headers['accept-encoding']?.includes('gzip') ? packed : plain)(request, response);
}

/** Routes for a site's pages. */
export function pages(
  layout: Layout,
  contents: Record<string, Content>,
  compress = true,
): Record<string, Handler> {
  return Object.fromEntries(
    Object.entries(contents).map(([path, content]) => {
      const html = render(layout, content);
      return [path, compress ? gzipped('text/html; charset=utf-8', html) : send(200, html)];
    }),
  );
}

export function jsonLd(data: object): string {
  return `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', ...data })}</script>`;
}

/** Google's own snippet. It fires where the vendors' stand-ins are on the testnet. */
export function googleTag(id: string): string {
  return `<script async src="https://www.googletagmanager.com/gtag/js?id=${id}"></script>
<script>window.dataLayer=window.dataLayer||[];function gtag(){dataLayer.push(arguments);}gtag('js',new Date());gtag('config','${id}');</script>`;
}
