import { beforeAll, expect, test } from 'vitest';
import { analyticsTagHealth } from '../../../src/datasources/tables/audits.ts';
import { domainSearch } from '../../../src/datasources/tables/results.ts';
import { HOSTILE_PAGES } from '../../../testnet/hostile-pages.ts';
import { TAG_SITES, taggedSite } from '../../../testnet/tags/sites.ts';
import { collected, TAG_VENDORS } from '../../../testnet/tags/vendors.ts';
import { useApi } from '../../support/api.ts';
import { CHROME, withChrome } from '../../support/chrome.ts';
import { QUICK_WATCH, summary, tagHealth } from '../../support/tags.ts';
import { SLOW } from '../../support/stores.ts';

withChrome('tags', () => {
  const world = useApi({ ...CHROME, ...QUICK_WATCH });
  beforeAll(() => world.net.add(...TAG_VENDORS, ...TAG_SITES));

  async function audit(name) {
    const { step, facts } = await world.scan(name, 'tags');
    expect(step).toMatchObject({ outcome: 'OK', reason: null });
    expect(collected(world.net.requests)).toEqual([]);
    const health = await tagHealth(world.admin, name);
    expect(health.doubt).toBeNull();
    return { ...health, ...summary(health), facts };
  }

  const healthRow = async (domain) =>
    (await world.app.store.range(analyticsTagHealth, { domain }, { limit: 1 }))[0];

  test('a correct site has no problems, though a page fails and robots.txt hides another', async () => {
    const { tags, problems, scannedUrls, pages, facts } = await audit('correct.test');
    expect(tags).toEqual([
      'ga4 G-TESTNET1 FIRING HITS - -',
      'gtm GTM-TESTNET1 FIRING HITS - -',
      'plausible correct.test FIRING COOKIELESS_HITS - -',
    ]);
    expect(problems).toEqual([]);
    expect(scannedUrls).toEqual(['https://correct.test/', 'https://correct.test/about']);
    const failure = 'https://correct.test/gone answers the browser with HTTP 500.';
    expect(pages.at(-1)).toEqual({ url: 'https://correct.test/gone', failure, tags: null });
    expect(world.net.requests).not.toContain('https://correct.test/private/area');
    expect(facts.contains_gtm_or_ga).toBe(true);

    const row = await healthRow('correct.test');
    expect(row).toMatchObject({
      scanned_urls: scannedUrls,
      compliance_status: 'found',
      found_analytics: { ga4: '{"ids":["G-TESTNET1"]}' },
    });
    expect(row.working_variants).toHaveLength(4);
    expect(JSON.parse(row.page_results['https://correct.test/gone'])).toEqual({ error: failure });
    expect(JSON.parse(row.variant_results['http://www.correct.test/'])).toMatchObject({
      status: 200,
      final_url: 'https://correct.test/',
    });
    expect(row.network_log).toContainEqual(
      expect.objectContaining({ kind: 'hit', events: ['page_view', 'scroll'], answeredLocally: true }),
    );
    const [search] = await world.app.store.getMany(domainSearch, [{ name: 'correct.test' }]);
    expect(search.tags_tokens).toEqual(
      expect.arrayContaining(['known:tag', 'tag:ga4', 'tag-state:ga4%20firing']),
    );
  });

  test('a long sample gives way to other work, and a page of it that crashes fails alone', SLOW, async () => {
    let other;
    const crashing = (request, response) => {
      if (other === undefined) {
        world.clock.advance({ seconds: 121 });
        other = world.scan('unknown.test', 'carbon').then(() => world.facts('fragile.test'));
      }
      return HOSTILE_PAGES.crashing.handler(Object.assign(request, { url: '/' }), response);
    };
    world.net.add(taggedSite('fragile.test', { '/': '', '/sound': '' }, { '/crashing': crashing }));
    const { pages } = await audit('fragile.test');
    expect(pages.map(({ url, failure }) => [new URL(url).pathname, failure])).toEqual([
      ['/', null],
      ['/sound', null],
      ['/crashing', expect.stringMatching(/crashed its tab|MB of memory/)],
    ]);
    expect((await other).tags_found_at).toBeNull();
  });

  test('a gtag with an AW- id is Google Ads, and neither GTM nor GA4', SLOW, async () => {
    const { tags, problems, facts } = await audit('ads-only.test');
    expect([tags, problems]).toEqual([['google-ads AW-1000000001 FIRING HITS - -'], []]);
    expect(facts.contains_gtm_or_ga).toBe(false);
  });

  test('a faulty site', async () => {
    const { tags, problems } = await audit('faulty.test');
    expect(tags).toEqual([
      'ga4 G-NOCONFIG DECLARED SILENT - -',
      'ga4 G-TESTNET100 FIRING HITS - -',
      'gtm GTM-GONE000 DECLARED SILENT - -',
      'universal-analytics UA-1000001-1 FIRING HITS - -',
    ]);
    expect(problems).toEqual([
      'NOT_FIRING G-NOCONFIG /',
      'DUPLICATE_PAGE_VIEW G-TESTNET100 /',
      'NOT_FIRING GTM-GONE000 /',
      'OBSOLETE UA-1000001-1 /',
      'MISSING_ON_PAGE G-TESTNET100 /checkout',
    ]);
  });

  test.for([
    ['onetrust', ['ga4 G-TESTNET100 CONSENT_GATED SILENT HITS SILENT'], []],
    ['cookiebot', ['ga4 G-TESTNET100 CONSENT_GATED COOKIELESS_HITS HITS COOKIELESS_HITS'], []],
    [
      'didomi',
      ['meta-pixel 100000000000001 FIRING HITS HITS HITS'],
      ['FIRES_BEFORE_CONSENT 100000000000001 /', 'FIRES_AFTER_REJECT 100000000000001 /'],
    ],
    [
      'usercentrics',
      ['ga4 G-TESTNET100 CONSENT_GATED SILENT HITS HITS'],
      ['FIRES_AFTER_REJECT G-TESTNET100 /'],
    ],
  ])('behind a banner of %s', async ([product, tags, problems]) => {
    expect(await audit(`${product}.test`)).toMatchObject({ consentBanner: product, tags, problems });
  });

  test("a site's own banner, in German, is answered and pictured", SLOW, async () => {
    const { consentBanner, tags, problems, bannerScreenshot, facts } = await audit('own-banner.test');
    expect([consentBanner, problems]).toEqual(['other', []]);
    expect(tags).toEqual([
      'ga4 G-TESTNET1 CONSENT_GATED ABSENT HITS ABSENT',
      'gtm GTM-TESTNET1 CONSENT_GATED ABSENT HITS ABSENT',
    ]);
    const picture = await (await fetch(new URL(bannerScreenshot.url, world.admin.url))).bytes();
    expect([...picture.subarray(0, 3)]).toEqual([0xff, 0xd8, 0xff]);
    expect((await healthRow('own-banner.test')).screenshot_paths).toEqual({
      'https://own-banner.test/': facts.tag_banner_path,
    });
  });

  test('hits by every transport are seen and kept from their collectors', async () => {
    const { tags, networkLog } = await audit('transports.test');
    const ids = ['FRAME', 'GATEWAY', 'SERVICE', 'UNLOAD', 'WORKER'].map((id) => `ga4 G-${id}`);
    expect(tags).toEqual(
      [...ids, 'hotjar 1234567', 'meta-pixel 100000000000002', 'segment preflighted'].map(
        (tag) => `${tag} FIRING HITS - -`,
      ),
    );
    expect(networkLog.find(({ tagId }) => tagId === 'G-GATEWAY').events).toEqual(['page_view', 'scroll']);
    expect(networkLog.find(({ tagId }) => tagId === 'G-EMBEDDED').embeddedBy).toBe('player.test');
    expect(world.net.requests.filter((url) => url.includes('/metrics/'))).toEqual([]);
  });
});
