import { beforeAll, expect, test } from 'vitest';
import { siteTags } from '../../src/analysis/tags/verdicts.ts';
import { domainsProcessed, factsKey } from '../../src/datasources/tables/domains-processed.ts';
import { splitName } from '../../src/model/domain-name.ts';
import { useApi } from '../support/api.ts';
import { onEachStore } from '../support/stores.ts';

const SET = `mutation ($domain: String!, $ids: [String!]!) {
  expectedTagIdsSet(domain: $domain, tagIds: $ids) { tagIds userErrors { code field } }
}`;
const READ = '{ domain(name: "client.test") { expectedTagIds tagHealth { problems { code tagId } } } }';

onEachStore('expected tag ids', (kind) => {
  const world = useApi({}, kind);
  const set = async (api, ids, domain = 'https://www.client.test/') =>
    (await api.post(SET, { domain, ids })).data.expectedTagIdsSet;
  const read = async (api) => {
    const { expectedTagIds, tagHealth } = (await api.post(READ)).data.domain;
    return [expectedTagIds, tagHealth.problems.map(({ code, tagId }) => `${code} ${tagId}`)];
  };

  beforeAll(async () => {
    await world.admin.post(
      'mutation { domainTrack(input: {names: ["client.test"], group: "client"}) { __typename } }',
    );
    const url = 'https://client.test/';
    const seen = ['G-OURS', 'G-THEIRS'].map((tagId) => ({
      vendor: 'ga4',
      tagId,
      untouched: 'HITS',
      accepted: null,
      rejected: null,
      usesConsentMode: false,
      pageViews: 1,
    }));
    const tag_pages = [{ url, tags: seen, failure: null, doubt: null, banner: null }];
    const facts = {
      tags_found_at: new Date(),
      tag_pages,
      tag_verdicts: { tags: siteTags(tag_pages), problems: [], url, doubt: null },
    };
    await world.app.store.patch(domainsProcessed, factsKey(splitName('client.test')), facts, {
      version: Date.now() * 1000,
    });
  });

  test("give problems to their user and that group's key, and to nobody else", async () => {
    await set(world.admin, [' g-ours ', 'GTM-LOST', 'GTM-LOST']);
    const own = [
      ['g-ours', 'GTM-LOST'],
      ['UNEXPECTED_ID G-THEIRS', 'MISSING_ON_PAGE GTM-LOST'],
    ];
    expect(await read(world.admin)).toEqual(own);
    expect(await read(await world.admin.withKey({ group: 'client' }))).toEqual(own);
    expect(await read(await world.admin.newMember())).toEqual([[], []]);
    await set(world.admin, []);
    expect(await read(world.admin)).toEqual([[], []]);
  });

  test('bad input is refused whole, and the list stays', async () => {
    await set(world.admin, ['G-OURS']);
    expect((await set(world.admin, ['G-A', 'G-B, G-C'])).userErrors).toEqual([
      { code: 'INVALID', field: ['tagIds', '1'] },
    ]);
    expect((await set(world.admin, Array(101).fill('G-A'))).userErrors).toEqual([
      { code: 'LIMIT_EXCEEDED', field: ['tagIds'] },
    ]);
    expect((await set(world.admin, [], 'not a name')).userErrors).toEqual([
      { code: 'INVALID', field: ['domain'] },
    ]);
    expect((await read(world.admin))[0]).toEqual(['G-OURS']);
  });
});
