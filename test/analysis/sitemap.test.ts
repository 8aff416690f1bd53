import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countDistinct, tallySitemap } from '../../src/analysis/sitemap-tally.ts';
import { parseSitemap } from '../../src/analysis/sitemap.ts';

const AT = 'https://a.test/sitemap.xml';
const parse = (body) => parseSitemap(AT, Buffer.from(body), 2 ** 20);
const urlset = (urls) =>
  `<urlset>${urls.map((url) => `<url><loc>${url.replaceAll('&', '&amp;')}</loc></url>`).join('')}</urlset>`;

test.for([
  '<urlset><url><image:image><image:loc>/i.png</image:loc></image:image><loc><![CDATA[ /1 ]]></loc></url></urlset>',
  '<s:urlset><!-- <url><loc>/0</loc></url> --><s:url><s:loc>https://a.test/1#top</s:loc></s:url></s:urlset>',
  '<br /><b>Warning</b>: oops <urlset><url><loc>/1</loc></url><url><loc>file:///x</loc></url></urlset>',
  '<feed><link href="/"/><entry><link rel="edit" href="/e"/><link href="/1"/></entry></feed>',
  '<rss><channel><link>/</link><image><url>/i.png</url></image><item><link>/1</link></item></channel></rss>',
  '\ufeffhttps://a.test/1\r\n\r\nnot a URL',
  Buffer.from(`\ufeff${urlset(['/1'])}`, 'utf16le'),
])('finds the one page of form %#', (body) => {
  expect(parse(body)).toMatchObject({ pages: ['https://a.test/1'], children: [] });
});

test.for([
  ['<urlset/>', 'sitemap'],
  ['<!doctype html><html><body>\nhttps://a.test/\n<urlset></urlset></body></html>', 'none'],
  ['Not found', 'none'],
  ['', 'none'],
  ['<urlset><url><loc>/1</loc></url><url><link href="/2"/>', 'broken'],
  [`<urlset>${'<url>'.repeat(100_000)}`, 'broken'],
  [gzipSync(urlset(['/1'])).subarray(0, 20), 'broken'],
  [gzipSync(Buffer.alloc(2 ** 21)), 'broken'],
])('tells a sitemap from what is none or is broken %#', ([body, kind]) =>
  expect(parse(body).kind).toBe(kind),
);

test('any list of URLs comes back from each form, and repeats across files count once', () => {
  const urls = fc.array(
    fc.webUrl({ withQueryParameters: true }).map((url) => new URL(url).href),
    { minLength: 1 },
  );
  const options = { robots: null, maxBytes: 2 ** 20, maxChildren: 10 };
  const property = fc.property(urls, (pages) => {
    const forms = [urlset(pages), gzipSync(urlset(pages)), pages.join('\n')];
    for (const form of forms) expect(parse(form)).toMatchObject({ pages });
    const hashes = forms.map((form) => tallySitemap(AT, Buffer.from(form), options).pageHashes);
    expect(countDistinct(hashes)).toBe(new Set(pages).size);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('XML cut short anywhere is never taken for a whole sitemap', () => {
  const xml = urlset(['/1', '/2']);
  for (let end = 0; end < xml.length - 1; end++) expect(parse(xml.slice(0, end)).kind).not.toBe('sitemap');
});
