import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Frontier } from '../../../src/analysis/crawl/frontier.ts';
import { readCrawled } from '../../../src/analysis/crawl/read-crawled.ts';
import { judgeCrawl } from '../../../src/analysis/crawl/summary.ts';
import { crawlUrl } from '../../../src/analysis/crawl/urls.ts';

const read = (html) =>
  readCrawled(
    { url: 'https://a.test/', headers: { 'content-type': 'text/html' }, body: Buffer.from(html) },
    undefined,
  );

test.for([
  ['<img src=a>', 1],
  ['<img src=a title=b>', 1],
  ['<img src=a alt="">', 0],
  ['<img src=a alt>', 0],
  ['<img src=a role=presentation>', 0],
  ['<img src=a aria-label=b>', 0],
  ['<noscript><img src=a></noscript><img src=b>', 1],
])('%s has %i images without alt text', ([html, count]) =>
  expect(read(html).content.imagesWithoutAlt).toBe(count),
);

test.for([
  ['Page not found – Shop', true],
  ['404', true],
  ['Error 404: Seite nicht gefunden', true],
  ['How to fix a 404 not found error', false],
  ['Lost and not found', false],
])('whether %j says that the page is missing', ([title, says]) =>
  expect(read(`<title>${title}</title>`).saysNotFound).toBe(says),
);

test("a page's URL drops what tells visitors apart, once and for all", () => {
  expect(crawlUrl(new URL('https://a.test/p;jsessionid=1?utm_source=x&id=2&PHPSESSID=3#top'))).toBe(
    'https://a.test/p?id=2',
  );
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), (url) => {
      const once = crawlUrl(new URL(url));
      expect(crawlUrl(new URL(once))).toBe(once);
    }),
    { seed: 5 },
  );
});

test('files, and many URLs of one shape, wait for the rest of the site', () => {
  const frontier = new Frontier();
  const filters = Array.from({ length: 12 }, (_, n) => `shop?colour=${n}`);
  for (const path of ['a.pdf', ...filters, 'logout', '?add-to-cart=1', 'about'])
    frontier.add(`https://a.test/${path}`);
  const order = Array.from({ length: 15 }, () => frontier.take()?.slice('https://a.test/'.length));
  expect(order).toEqual([...filters.slice(0, 10), 'about', 'a.pdf', ...filters.slice(10), undefined]);
});

test.for([
  [{ a: null, b: null }, true],
  [{ a: null, b: 'a' }, false],
  [{ a: 'b', b: 'a' }, false],
  [{ a: 'c', b: 'c' }, false],
  [{ a: null, b: 'a', c: 'b' }, false],
  [{ a: null, 'a/': null, 'a/index.html': null }, false],
  [{ a: 'a', b: 'b' }, true],
])('whether pages of one title with the canonicals %j are duplicates', ([canonicals, expected]) => {
  const pages = Object.entries(canonicals).map(([path, canonical]) => ({
    url: `https://a.test/${path}`,
    redirectChain: [],
    content: {
      title: 'Same',
      description: null,
      links: [],
      canonicalUrl: canonical && `https://a.test/${canonical}`,
    },
  }));
  const judged = judgeCrawl(pages, new Map(), 'a.test').pages;
  expect(judged).toMatchObject(
    pages.map(() => ({ hasDuplicateTitle: expected, hasDuplicateDescription: false })),
  );
});
