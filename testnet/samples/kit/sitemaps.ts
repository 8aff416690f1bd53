import { file, type Handler } from '../../handlers.ts';

function document(root: string, entry: string, urls: string[]): string {
  const entries = urls.map((url) => `<${entry}><loc>${url}</loc></${entry}>\n`).join('');
  return `<?xml version="1.0" encoding="UTF-8"?>\n<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries}</${root}>\n`;
}

export function sitemap(origin: string, paths: string[]): string {
  return document(
    'urlset',
    'url',
    paths.map((path) => origin + path),
  );
}

export function sitemapIndex(origin: string, paths: string[]): string {
  return document(
    'sitemapindex',
    'sitemap',
    paths.map((path) => origin + path),
  );
}

export function robots(...lines: string[]): Handler {
  return file('text/plain', ['User-agent: *', ...lines, ''].join('\n'));
}
