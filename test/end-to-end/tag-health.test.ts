import { beforeAll, expect, test } from 'vitest';
import { analyticsTagHealth } from '../../src/datasources/tables/audits.ts';
import { splitName } from '../../src/model/domain-name.ts';
import { pageId } from '../../src/model/target.ts';
import tags from '../../src/jobs/scanners/tags.ts';
import { taggedSite } from '../../testnet/tags/sites.ts';
import { gtag, inline, tagManager } from '../../testnet/tags/snippets.ts';
import { collected, TAG_VENDORS, UNREACHABLE_CONTAINER } from '../../testnet/tags/vendors.ts';
import { useApi } from '../support/api.ts';
import { CHROME, withChrome } from '../support/chrome.ts';
import { QUICK_WATCH, summary, TAG_HEALTH, tagHealth } from '../support/tags.ts';
import { SLOW } from '../support/stores.ts';

const name = 'changing.test';
const ga4 = inline(gtag('G-TESTNET100'));

withChrome('tag health over time', () => {
  const world = useApi({ ...CHROME, ...QUICK_WATCH, BLUEFROG_TAGS_LET_HITS_THROUGH: 'true' });
  const publish = (home) => world.net.add(taggedSite(name, { '/': home, '/checkout': ga4 }));
  beforeAll(async () => {
    world.net.add(...TAG_VENDORS);
    publish(ga4);
    await world.scan(name, 'tags');
  });

  test('hits reach their collector when the setting lets them', () => {
    expect(collected(world.net.requests)).toContainEqual(
      expect.stringContaining('/g/collect?v=2&tid=G-TESTNET100'),
    );
  });

  test('a scheduled run carries the sample over until it is a week old', SLOW, async () => {
    const facts = await world.facts(name);
    // The scanner alone: a real schedule would run Lighthouse too.
    const scheduledRun = async (hours) => {
      world.net.requests = [];
      const visit = {
        ...world.app.services,
        ...{
          domain: splitName(name),
          page: null,
          note: null,
          signal: new AbortController().signal,
          isRequested: () => false,
        },
        clock: { now: () => Date.now() + hours * 3_600_000 },
        stored: async () => facts,
        shared: (load) => load(visit),
      };
      const found = (await tags.run(visit)).facts;
      expect(found.tag_pages).toEqual(facts.tag_pages);
      return [
        world.net.requests.includes(`https://${name}/checkout`),
        found.tag_sampled_at > facts.tag_sampled_at,
      ];
    };
    expect(await scheduledRun(24)).toEqual([false, false]);
    expect(await scheduledRun(168)).toEqual([true, true]);
  });

  test("a vendor's outage loses no tag, and a removal is then an event", SLOW, async () => {
    publish(inline(tagManager(UNREACHABLE_CONTAINER)));
    await world.scan(name, 'tags');
    const during = await tagHealth(world.admin, name);
    expect(during.doubt).toBe(
      'The script https://www.googletagmanager.com/gtm.js?id=GTM-DOWN000 did not arrive.',
    );
    expect(summary(during)).toMatchObject({
      tags: expect.arrayContaining(['ga4 G-TESTNET100 FIRING HITS - -']),
      problems: [],
    });
    expect(await world.changes(name)).toEqual([]);

    world.net.add(
      taggedSite(name, {
        '/': '<p>Our G-FORCE2000 pump.</p><div style="position:fixed">Cookie <a href="/t.pdf">agreement</a></div>',
      }),
    );
    await world.scan(name, 'tags');
    expect(await tagHealth(world.admin, name)).toMatchObject({ tags: [], problems: [], consentBanner: null });
    expect(await world.changes(name)).toEqual([
      { kind: 'tag-lost', subject: 'ga4 G-TESTNET100', before: 'FIRING', after: null },
    ]);

    const { data } = await world.admin.post(`{ domain(name: "${name}") {
      tagHealthHistory { edges { node { tags { vendor } problems { code } } } } series(metric: TAG_COUNT) { count }
    } }`);
    expect(data.domain.tagHealthHistory.edges.map(({ node }) => node.tags.length)).toEqual([0, 2, 1]);
    expect(data.domain.series.reduce((sum, { count }) => sum + count, 0)).toBe(2);
  });

  test("a user's page is audited alone, and stays out of the domain's rows", async () => {
    world.net.add(taggedSite('paged.test', { '/': '', '/checkout': ga4 }));
    const [member, url] = [await world.admin.newMember(), 'https://paged.test/checkout'];
    await member.post('mutation { expectedTagIdsSet(domain: "paged.test", tagIds: ["G-OTHER"]) { tagIds } }');
    const { data } = await member.post(
      `mutation { scanRequest(input: {domain: "paged.test", url: "${url}", scanners: ["tags"]}) { scan { id } } }`,
    );
    await world.app.runner.attendTo(pageId(url, member.userId));
    await member.follow(data.scanRequest.scan.id);
    const health = (await member.post(`{ page(url: "${url}") { tagHealth ${TAG_HEALTH} } }`)).data.page
      .tagHealth;
    expect(health.scannedUrls).toEqual([url]);
    expect(summary(health).problems).toEqual(['UNEXPECTED_ID G-TESTNET100 /checkout']);
    expect(await world.app.store.range(analyticsTagHealth, { domain: 'paged.test' }, { limit: 1 })).toEqual(
      [],
    );
  });
});
