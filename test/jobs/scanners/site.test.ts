import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { getRow } from '../../../src/datasources/store/rows.ts';
import { siteColumns } from '../../../src/datasources/tables/domain-columns/site.ts';
import { domainSearch } from '../../../src/datasources/tables/results.ts';
import {
  endless,
  file,
  htmlDocument,
  page,
  raw,
  redirect,
  routes,
  send,
  silence,
} from '../../../testnet/handlers.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld({ BLUEFROG_NETWORK_TIMEOUT_SECONDS: '10' });

function scan(name, paths, fallback?) {
  world.net.add({ name, handler: routes({ '/': page('Home'), ...paths }, fallback) });
  return world.scan(name, 'site');
}

const pathsAsked = (name) =>
  world.net
    .requests!.map((url) => new URL(url))
    .filter(({ host, pathname }) => host === name && pathname !== '/')
    .map(({ pathname }) => pathname);
const tokens = async (name) => (await getRow(world.app.store, domainSearch, { name }))!.site_tokens;
const text = (body) => file('text/plain', body);
const xml = (body) => file('application/xml', body);
const urlset = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>/${path}</loc></url>`).join('')}</urlset>`;
const index = (...paths) =>
  `<sitemapindex>${paths.map((path) => `<sitemap><loc>${path}</loc></sitemap>`).join('')}</sitemapindex>`;

describe.concurrent('a site', () => {
  test('has every column filled, with few requests', async () => {
    const head = `<meta name="description" content="Fresh bread"><meta name="generator" content="WordPress 6.5.2">
      <link rel="canonical" href="/"><link rel="icon" href="/i.png"><link rel="alternate" type="application/rss+xml" href="/feed">
      <link rel="stylesheet" href="/wp-includes/css/dist/style.css?ver=6.5.2"><script src="/wp-includes/js/jquery/ui.js?ver=13.1"></script>
      <script src="/wp-content/plugins/woocommerce/a.js?ver=8.9"></script><script src="https://www.googletagmanager.com/gtag/js?id=G-1"></script>
      <script type="application/ld+json">{"@type":"Bakery",}</script>`;
    const links = ['ueber-uns', 'leistungen', 'warenkorb', 'kontakt', 'impressum', 'blog'].map(
      (path) => `<a href="/${path}">x</a>`,
    );
    const body = `<nav>${links.join('')}</nav><main><h1>Brot</h1><h2>Brot</h2><img src="//cdn.other.test/banner@2x.png"></main>
      <form id="newsletter"><input type="email"></form><div id="cookie-banner"></div>
      <a href="https://linkedin.com/in/baker">x</a><a href="https://linkedin.com/company/bakery">x</a>`;
    const html = htmlDocument('Bäckerei', body, head, 'de');
    const { step, facts } = await scan('bakery.test', {
      '/': send(200, gzipSync(html), {
        'content-encoding': 'gzip',
        server: 'nginx/1.25.3',
        'x-powered-by': 'PHP/8.2',
        'cache-control': 'no-cache',
        'cf-ray': '1',
        'strict-transport-security': 'max-age=60',
        'set-cookie': ['a=1', 'b=1; Secure'],
      }),
      '/kontakt': page(
        'Kontakt',
        'info [at] bakery.test<p>Tel. 030 1234567<a href="sms:+4915112345678">SMS</a>',
      ),
      '/impressum': page('Impressum', 'Hauptstraße 1<br>10115 Berlin'),
      '/robots.txt': text('User-agent: *\nDisallow: /warenkorb\nSitemap: https://bakery.test/map.xml'),
      '/map.xml': xml(urlset('', 'warenkorb')),
      '/wp-json/wp/v2/pages': file('application/json', '[{"slug":"cart"}]'),
    });
    expect(step.outcome).toBe('OK');
    expect(Object.keys(siteColumns).filter((column) => facts[column] === null)).toEqual([
      'contact_page_problem',
      'sitemap_problem',
    ]);
    expect(facts).toMatchObject({
      ...{
        site_url: 'https://bakery.test/',
        title: 'Bäckerei',
        description: 'Fresh bread',
        languages: ['de'],
      },
      ...{ emails: ['info@bakery.test'], phone: '+49301234567', sms_numbers: ['+4915112345678'] },
      ...{ addresses: ['Hauptstraße 1, 10115 Berlin'], contact_page_url: 'https://bakery.test/kontakt' },
      ...{ linkedin_url: 'https://www.linkedin.com/company/bakery', content_keywords: 'brot, bäckerei' },
      ...{
        has_about_page: true,
        has_services_page: true,
        has_cart_or_product: true,
        more_than_5_internal_links: true,
      },
      ...{ contains_gtm_or_ga: true, ecommerce_platforms: ['woocommerce'], schema_types: ['Bakery'] },
      ...{ rss_feed_detected: true, newsletter_signup_detected: true, cookie_compliance: true },
      ...{ h1_count: 1, h2_count: 1, h3_count: 0, meta_tag_count: 4, aria_landmark_count: 2 },
      ...{ third_party_scripts: 1, external_resource_count: 2, page_weight_bytes: Buffer.byteLength(html) },
      ...{ server_type: 'nginx', server_version: '1.25.3', compression_enabled: true, cdn_detected: true },
      ...{ hsts_enabled: true, security_headers_score: 1, insecure_cookie_count: 1 },
      ...{
        wordpress_version: '6.5.2',
        wordpress_asset_version: '6.5.2',
        wpjson_size_bytes: 17,
        wpjson_contains_cart: true,
      },
      ...{ sitemap_page_count: 2, sitemap_robots_conflict: true, robots_txt_exists: true },
    });
    expect(pathsAsked('bakery.test')).toHaveLength(5);
    expect(await tokens('bakery.test')).toEqual([
      'email:true',
      'known:email',
      'known:language',
      'known:market',
      'known:phone',
      'known:shop',
      'language:de',
      'market:de',
      'phone:true',
      'shop:true',
    ]);
  });

  test('that has nothing is known to have nothing', async () => {
    expect((await scan('bare.test', {})).facts).toMatchObject({
      ...{ emails: [], has_about_page: false, robots_txt_exists: false, robots_txt_content: null },
      ...{ sitemap_page_count: 0, sitemap_problem: null, sitemap_robots_conflict: false },
    });
    expect(await tokens('bare.test')).toContain('email:false');
  });

  const links = '<a href="/about">About</a><a href="/services">Services</a><a href="/contact">Contact</a>';
  test.for([
    ['same', page('Home', links)],
    ['other', page('Oops', '<pre>\nUser-agent: *\nDisallow: /</pre>')],
    ['redirect', redirect('/', 302)],
  ])('that answers every path has only the pages that differ: %s', async ([name, fallback]) => {
    const { facts } = await scan(
      `soft-${name}.test`,
      { '/': page('Home', links), '/services': page('Ours') },
      fallback,
    );
    expect(facts).toMatchObject({ robots_txt_exists: false, sitemap_page_count: 0, contact_page_url: null });
    expect(facts).toMatchObject({ has_about_page: false, has_services_page: true });
  });

  test('in GB2312 has its real title decoded', async () => {
    const html =
      '<!-- <html><title>Old</title></html> --><meta http-equiv=Content-Type content="text/html; charset=gb2312"><title>\xd6\xd0\xce\xc4</title>';
    expect((await scan('gb.test', { '/': file('text/html', Buffer.from(html, 'latin1')) })).facts.title).toBe(
      '中文',
    );
  });

  test.for([
    ['json', file('application/json', '{}'), 'not-html'],
    ['pdf', send(200, '%PDF-1.7'), 'not-html'],
    ['blank', send(200, ''), 'not-html'],
    ['flood', endless('<title>B</title>', 'x'.repeat(1 << 20)), 'too-large'],
    ['short', raw('HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\n<title>B</title>'), 'connection-reset'],
    ['challenge', send(403, '', { 'cf-mitigated': 'challenge' }), 'bot-challenge'],
  ])('keeps its facts when its home page cannot be read: %s', async ([name, handler, reasonCode]) => {
    await scan(`home-${name}.test`, {});
    const { step, facts } = await scan(`home-${name}.test`, { '/': handler });
    expect(step.reasonCode).toBe(reasonCode);
    expect(facts.title).toBe('Home');
  });

  test.for([
    ['closed', text('User-agent: *\nDisallow: /'), true],
    ['failing', send(500, ''), null],
  ])('is asked for nothing more when robots.txt is %s', async ([name, robots, exists]) => {
    const { facts } = await scan(`robots-${name}.test`, { '/': page('Home', links), '/robots.txt': robots });
    expect(facts).toMatchObject({ title: 'Home', robots_txt_exists: exists, sitemap_page_count: null });
    expect(facts.contact_page_problem).toContain('robots.txt');
    expect(pathsAsked(`robots-${name}.test`)).toEqual(['/robots.txt']);
  });

  test('has changes recorded, but not what merely could not be read', async () => {
    await scan('story.test', {
      '/sitemap.xml': xml(urlset(1)),
      '/': page('One', 'a@story.test b@story.test'),
    });
    await scan('story.test', {
      '/sitemap.xml': send(500, ''),
      '/': page('Two', 'b@story.test a@story.test'),
    });
    expect(await world.changes('story.test')).toEqual([
      { kind: 'title', subject: null, before: 'One', after: 'Two' },
    ]);
  });
});

describe.concurrent('sitemaps', () => {
  const gz = (body) => file('application/gzip', gzipSync(body));
  test.for([
    [
      'gzip',
      {
        '/sitemap.xml': xml(index('/a.xml.gz', '/b.xml.gz')),
        '/a.xml.gz': gz(urlset(1, 2, 3)),
        '/b.xml.gz': gz(urlset(4, 5, 6, 7)),
      },
      7,
    ],
    [
      'loop',
      {
        '/sitemap.xml': xml(index('/sitemap.xml', '/i', '/a', '/a')),
        '/i': xml(index('/sitemap.xml', '/b')),
        '/a': xml(urlset(1, 1, 2)),
        '/b': xml(urlset(2, 3)),
      },
      3,
    ],
    ['stale', { '/robots.txt': text('Sitemap: /gone.xml'), '/sitemap_index.xml': xml(urlset(1)) }, 1],
    ['text', { '/sitemap.txt': text('https://a.test/1\nhttps://a.test/2') }, 2],
    ['full', { '/sitemap.xml': xml(urlset(...Array(50_000).keys())) }, 50_000],
  ])('are counted: %s', async ([name, paths, count]) => {
    expect((await scan(`map-${name}.test`, paths)).facts).toMatchObject({
      sitemap_page_count: count,
      sitemap_problem: null,
    });
  });

  test.for([
    ['error', send(500, ''), 'HTTP 500'],
    ['mute', silence, 'did not answer'],
    ['cut', xml(urlset(1, 2).slice(0, -12)), 'breaks off'],
    ['child', xml(index('/gone.xml')), 'not a sitemap'],
    ['bomb', gz(Buffer.alloc(65 * 2 ** 20)), 'over 64 MB'],
    ['many', xml(index(...Array.from({ length: 2000 }, (_, n) => `/${n}`))), 'over 1000'],
  ])('are not known when one cannot be read: %s', async ([name, handler, problem]) => {
    const { step, facts } = await scan(`unread-${name}.test`, { '/sitemap.xml': handler });
    expect(step.outcome).toBe('OK');
    expect(facts).toMatchObject({ sitemap_page_count: null, sitemap_robots_conflict: null });
    expect(facts.sitemap_problem).toContain(problem);
  });
});

describe.concurrent('a contact page', () => {
  const site = (own, contact) => ({
    '/': page('Home', `${own} <a href="/contact">Contact</a>`),
    '/contact': contact,
  });

  test.for([
    ['error', send(500, '')],
    ['mute', silence],
  ])('keeps what it gave while it fails, and loses it when it has gone: %s', async ([kind, failing]) => {
    const name = `contact-${kind}.test`;
    await scan(name, site('old@a.test', page('Contact', 'desk@a.test')));
    for (const own of ['new@a.test', 'newer@a.test']) {
      const { facts } = await scan(name, site(own, failing));
      expect(facts.emails).toEqual([own, 'desk@a.test']);
      expect(facts.contact_page_problem).toContain(name);
    }
    const { facts } = await scan(name, site('', send(404, '')));
    expect(facts).toMatchObject({ emails: [], contact_page_url: null, contact_page_problem: null });
  });

  test('that has never worked leaves the site scanned, and "no email" unknown', async () => {
    const { step, facts } = await scan('never.test', site('', send(500, '')));
    expect([step.outcome, facts.title]).toEqual(['OK', 'Home']);
    expect(await tokens('never.test')).not.toContain('known:email');
    await scan('never.test', site('', page('Contact', 'desk@a.test')));
    expect(await world.changes('never.test')).toEqual([]);
  });

  test("on another site does not give that site's details", async () => {
    world.net.add({ name: 'forms.test', handler: page('Forms', 'help@forms.test') });
    expect((await scan('away.test', site('', redirect('https://forms.test/')))).facts.emails).toEqual([]);
  });
});
