import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { domainPageMetrics } from '../../../src/datasources/tables/audits.ts';
import { crawlBrokenLinks, crawlPages } from '../../../src/datasources/tables/crawl.ts';
import { delayed, endless, file, page, redirect, routes, send, silence } from '../../../testnet/handlers.ts';
import { useApi } from '../../support/api.ts';
import { onEachStore } from '../../support/stores.ts';

const CRAWL = `query ($name: String!) { domain(name: $name) { crawl {
  isPartial gaps pageCount htmlPageCount disallowedCount brokenLinkCount uncheckedLinkCount imagesWithoutAltCount duplicateTitleCount duplicateDescriptionCount
  pages(first: 200) { nodes { url kind statusCode redirectChain hasDuplicateTitle imageCount emails } }
  brokenLinks { nodes { url isExternal statusCode pageCount foundOn } } } } }`;

const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">x</a>`).join(' ');
const robots = (rules) => file('text/plain', `User-agent: *\n${rules}`);
const numbered = (count, name) => Array.from({ length: count }, (_, n) => name(n));

async function crawl(world, name, paths, fallback?) {
  world.net.add({ name, handler: routes(paths, fallback) });
  const { step } = await world.scan(name, 'crawl');
  const { data, errors } = await world.admin.post(CRAWL, { name });
  expect(errors).toBeUndefined();
  const pathOf = (url) => url.replace(`https://${name}`, '');
  const pages = data.domain.crawl?.pages.nodes ?? [];
  return {
    ...data.domain.crawl,
    step,
    byPath: Object.fromEntries(pages.map((one) => [pathOf(one.url), one])),
    kinds: Object.fromEntries(pages.map(({ url, kind }) => [pathOf(url), kind])),
    asked: world.net.requests.map(pathOf).filter((path) => path.startsWith('/')),
  };
}

onEachStore('a crawl', (kind) => {
  const world = useApi({}, kind);
  const described = '<meta name="description" content="We sell things">';
  const outside = ['ok', 'gone', 'members', 'busy'].map((path) => `https://other.test/${path}`);
  const site = {
    '/': page(
      'Home',
      `${links('/a', '/a#top', '/old', '/gone', '/private/x', '/sneaky', '/loop', '/guide.pdf', '/a?print=1', '/cdn-cgi/l/email-protection', ...outside, 'https://nowhere.test/', 'https://throttled.test/')}
      <img src=a><img src=b alt=""><video></video><iframe src="https://www.youtube.com/embed/1"></iframe>
      ${links('mailto:hello@shop.test', 'tel:+493012345678', 'sms:+4915112345678')} <address>Hauptstraße 5, 10115 Berlin</address>`,
    ),
    '/robots.txt': robots('Disallow: /private\nSitemap: https://shop.test/index.xml'),
    '/index.xml': file(
      'text/xml',
      '<sitemapindex><sitemap><loc>/pages.xml.gz</loc></sitemap></sitemapindex>',
    ),
    '/pages.xml.gz': file(
      'application/gzip',
      gzipSync(
        '<urlset><url><loc>/orphan</loc></url><url><loc>https://other.test/listed</loc></url></urlset>',
      ),
    ),
    '/a': page('A', links('/gone'), '<link rel="canonical" href="/a">'),
    '/old': redirect('/older'),
    '/older': redirect('/b', 302),
    '/b': delayed(50, page('Twin', 'b', described)),
    '/orphan': page('Twin', 'orphan', described),
    '/sneaky': redirect('/private/y'),
    '/loop': redirect('/loop'),
    '/guide.pdf': file('application/pdf', `%PDF-${'x'.repeat(300_000)}`),
  };
  let found;
  beforeAll(async () => {
    world.net.add(
      {
        name: 'other.test',
        handler: routes({ '/ok': page('Fine'), '/members': send(403, ''), '/busy': send(503, '') }),
      },
      { name: 'throttled.test', handler: send(429, '') },
    );
    found = await crawl(world, 'shop.test', site);
  });

  test('meets each page by links and sitemaps, within robots.txt', () => {
    expect(found.kinds).toEqual({
      '/': 'HTML',
      '/a': 'HTML',
      '/a?print=1': 'HTML',
      '/b': 'HTML',
      '/orphan': 'HTML',
      '/old': 'REDIRECT',
      '/sneaky': 'REDIRECT',
      '/gone': 'BROKEN',
      '/loop': 'BROKEN',
      '/guide.pdf': 'NOT_HTML',
    });
    expect(found.asked.filter((path) => /private|cdn-cgi/.test(path))).toEqual([]);
    expect(found.byPath['/old']).toMatchObject({
      statusCode: 301,
      redirectChain: ['https://shop.test/older', 'https://shop.test/b'],
      imageCount: null,
      emails: null,
    });
    expect(found).toMatchObject({
      isPartial: false,
      pageCount: 10,
      htmlPageCount: 5,
      disallowedCount: 2,
      imagesWithoutAltCount: 1,
      duplicateTitleCount: 2,
      duplicateDescriptionCount: 2,
    });
  });

  test('calls a link broken only when it knows', () => {
    expect(found.brokenLinks.nodes).toMatchObject([
      { url: 'https://shop.test/gone', isExternal: false, statusCode: 404, pageCount: 3 },
      { url: 'https://shop.test/loop', statusCode: null, foundOn: ['https://shop.test/'] },
      { url: 'https://other.test/gone', isExternal: true, statusCode: 404 },
      { url: 'https://nowhere.test/', isExternal: true, statusCode: null },
    ]);
    expect(found).toMatchObject({ brokenLinkCount: 4, uncheckedLinkCount: 6 });
  });

  test('fills domain_page_metrics', async () => {
    const rows = await world.app.store.range(domainPageMetrics, { domain: 'shop.test' }, { limit: 50 });
    expect(rows[0]).toMatchObject({
      url: 'https://shop.test/',
      status_code: 200,
      redirect_chain: [],
      broken_links_count: 4,
      internal_links_count: 9,
      external_links_count: 6,
      page_images_count: 2,
      missing_alt_text_images_count: 1,
      video_embeds_count: 2,
      iframe_embeds_count: 1,
      duplicate_meta_titles: false,
      duplicate_meta_descriptions: false,
      emails: ['hello@shop.test'],
      phone_numbers: ['+493012345678'],
      sms_numbers: ['+4915112345678'],
      addresses: ['Hauptstraße 5, 10115 Berlin'],
    });
    expect(rows.find(({ url }) => url.endsWith('/b')).page_load_time_ms).toBeGreaterThanOrEqual(45);
  });

  test('keeps each crawl with its own pages, and none for a failure', async () => {
    await crawl(world, 'shop.test', { '/': page('Home') });
    const refused = await crawl(world, 'shop.test', {
      '/': page('Home'),
      '/robots.txt': robots('Disallow: /'),
    });
    expect(refused).toMatchObject({
      step: { outcome: 'BLOCKED', reason: 'robots.txt forbids https://shop.test/.' },
      pageCount: 1,
    });
    const history = async (after) =>
      (
        await world.admin.post(
          `query ($after: String) { domain(name: "shop.test") {
        crawlHistory(first: 5) { nodes { brokenLinkCount pages(first: 6, after: $after) { nodes { url } pageInfo { hasNextPage endCursor } } } } } }`,
          { after },
        )
      ).data?.domain?.crawlHistory.nodes;
    const [newer, older, ...rest] = await history(null);
    expect([
      newer.brokenLinkCount,
      newer.pages.nodes.length,
      older.brokenLinkCount,
      older.pages.pageInfo.hasNextPage,
      rest,
    ]).toEqual([0, 1, 4, true, []]);
    const [{ facts }] = (
      await world.app.core.history.audits('shop.test', 'crawl', ['crawl_listing'], {})
    ).nodes.slice(1);
    const next = await world.app.core.crawls.pages(facts.crawl_listing, {
      after: older.pages.pageInfo.endCursor,
    });
    expect([next.nodes.map(({ position }) => position), next.hasNextPage]).toEqual([[6, 7, 8, 9], false]);
  });
});

describe.concurrent('a crawl of an awkward site', () => {
  const world = useApi({ BLUEFROG_CRAWL_PAGES: '40', BLUEFROG_CRAWL_EXTERNAL_LINKS: '2' });

  test('stops at its budgets', async () => {
    world.net.add({ name: 'share.test', handler: page('Share') });
    const outside = [...numbered(5, (n) => `https://share.test/${n}`), 'https://lapsed.test/'];
    const paths = numbered(60, (n) => `/p${n}`);
    const found = await crawl(world, 'big.test', {
      '/': page('Home', links(...paths, ...outside)),
      ...Object.fromEntries(paths.map((path) => [path, page(path)])),
    });
    expect(found).toMatchObject({
      gaps: ['PAGE_BUDGET'],
      pageCount: 40,
      brokenLinkCount: 1,
      uncheckedLinkCount: 21 + 4,
    });
  });

  test('leaves a calendar and an endless path', async () => {
    const calendar = (request, response) =>
      page('Month', links(`?m=${Number(request.url.split('=')[1]) + 1}`))(request, response);
    const deeper = (request, response) =>
      (request.url.startsWith('/x/') ? page('Deep', links('x/')) : send(404, ''))(request, response);
    const found = await crawl(
      world,
      'trap.test',
      { '/': page('Home', links('/cal?m=1', '/x/')), '/cal': calendar },
      deeper,
    );
    expect(found).toMatchObject({ gaps: ['TRAP'], pageCount: 1 + 25 + 2 });
  });

  test("tells soft 404s from an app's shell", async () => {
    const soft = await crawl(
      world,
      'soft.test',
      { '/': page('Home', links('/real', '/lost')), '/real': page('Real') },
      page('Nothing here'),
    );
    expect([soft.kinds, soft.brokenLinkCount]).toEqual([
      { '/': 'HTML', '/real': 'HTML', '/lost': 'SOFT_404' },
      1,
    ]);
    const app = await crawl(world, 'app.test', {}, page('App', links('/route')));
    expect([app.kinds, app.brokenLinkCount, app.uncheckedLinkCount]).toEqual([
      { '/': 'HTML', '/route': 'CATCH_ALL' },
      0,
      1,
    ]);
  });

  test('counts nothing on a page without end, but follows its links', async () => {
    const found = await crawl(world, 'huge.test', {
      '/': page('Home', links('/huge')),
      '/huge': endless(links('/behind'), `<!--${'x'.repeat(2 ** 20)}-->`),
      '/behind': page('Behind'),
    });
    expect(found).toMatchObject({
      gaps: ['UNREAD_PAGES'],
      brokenLinkCount: 0,
      byPath: { '/huge': { kind: 'TOO_LARGE', imageCount: null }, '/behind': { kind: 'HTML' } },
    });
  });

  test('stops when throttled, but sits out a short pause or a passing error', async () => {
    const paths = numbered(20, (n) => `/p${n}`);
    const held = await crawl(world, 'strict.test', {
      '/': page('Home', links(...paths)),
      ...Object.fromEntries(paths.map((path) => [path, send(429, '')])),
    });
    expect(held).toMatchObject({ gaps: ['REFUSED', 'UNREAD_PAGES'], brokenLinkCount: 0, pageCount: 4 });
    const replies = [send(429, '', { 'retry-after': '0' }), page('A')];
    const errors = [send(500, ''), page('B')];
    const found = await crawl(world, 'moody.test', {
      '/': page('Home', links('/a', '/b')),
      '/a': (...args) => replies.shift()(...args),
      '/b': (...args) => errors.shift()(...args),
    });
    expect(found).toMatchObject({ gaps: [], htmlPageCount: 3 });
  });

  test('keeps to Crawl-delay', async () => {
    const times = {};
    const timed = (handler) => (request, response) => {
      times[request.url] = performance.now();
      handler(request, response);
    };
    await crawl(world, 'slow.test', {
      '/': page('Home', links('/a', '/b')),
      '/robots.txt': timed(robots('Crawl-delay: 0.3')),
      '/a': page('A'),
      '/b': timed(page('B')),
    });
    // The home page, a missing path and three usual sitemaps come first.
    expect(times['/b'] - times['/robots.txt']).toBeGreaterThan(5 * 300);
  });

  test('does not crawl the site that a domain redirects to', async () => {
    world.net.add({ name: 'new.test', handler: page('New', links('/inner')) });
    const found = await crawl(world, 'former.test', {}, redirect('https://new.test/'));
    expect(found.kinds).toEqual({ '/': 'REDIRECT' });
    expect(world.net.requests).not.toContain('https://new.test/inner');
  });
});

describe('crawls over time', () => {
  const world = useApi();
  const name = 'aging.test';
  const read = async (fields) =>
    (await world.admin.post(`{ domain(name: "${name}") { ${fields} } }`)).data.domain;

  test('are charted, are a change only when comparable, and take their rows with them', async () => {
    const home = page('Home', links('/a', '/b'));
    for (const more of [{ '/a': page('A'), '/b': page('B') }, { '/a': page('A') }, { '/a': send(403, '') }]) {
      await crawl(world, name, { '/': home, ...more });
      world.clock.advance({ hours: 24 });
    }
    await crawl(world, name, { '/': page('Home', links('/a')), '/a': send(403, '') });
    expect(await world.changes(name)).toMatchObject([{ kind: 'broken-links', before: '0', after: '1' }]);
    const { series } = await read('series(metric: CRAWL_BROKEN_LINK_COUNT) { value }');
    expect(series.flatMap(({ value }) => value ?? [])).toEqual([0, 1, 1, 0]);
    const history = async () =>
      (await read('crawlHistory { nodes { pages { nodes { url } } } }')).crawlHistory.nodes.map(
        ({ pages }) => pages.nodes.length,
      );
    expect(await history()).toEqual([2, 3, 3, 3]);

    world.clock.advance({ hours: 24 * 366 });
    await world.app.jobs.attendTo('retention');
    expect(await history()).toEqual([2]);
    const count = async (table) => (await world.app.store.scan(table, { limit: 99 })).rows.length;
    expect(await Promise.all([crawlPages, domainPageMetrics, crawlBrokenLinks].map(count))).toEqual([
      2, 2, 0,
    ]);
  });
});

describe('a crawl that runs out of time', () => {
  const world = useApi({ BLUEFROG_CRAWL_SECONDS: '5' });

  test('keeps what it has, and says so', async () => {
    const found = await crawl(world, 'stuck.test', { '/': page('Home', links('/stuck')), '/stuck': silence });
    expect(found).toMatchObject({
      step: { outcome: 'OK' },
      isPartial: true,
      gaps: expect.arrayContaining(['TIME']),
      kinds: { '/': 'HTML' },
      brokenLinkCount: 0,
      uncheckedLinkCount: 1,
    });
  });
});
