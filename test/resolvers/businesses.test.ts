import { beforeAll, describe, expect, test } from 'vitest';
import { toListing } from '../../src/analysis/businesses/listing.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { importBusinesses } from '../../src/core/businesses/import.ts';
import { ListingWriter } from '../../src/core/businesses/writer.ts';
import { updateRow } from '../../src/datasources/store/rows.ts';
import * as tables from '../../src/datasources/tables/businesses.ts';
import { businesses } from '../../src/datasources/tables/discovery.ts';
import { Versions } from '../../src/model/clock.ts';
import { MapServer } from '../../testnet/maps.ts';
import { type Api, useApi } from '../support/api.ts';
import { onEachStore } from '../support/stores.ts';

const ORIGINAL = `name,address,website,phone,reviews_average,query,latitude,longitude
Zoë's Bakery,"1 High St, Leeds",/url?q=https://shop.example/&opi=7,0113 496 0001,4.5,Leeds bakery,53.8,-1.55
ZOE’S BAKERY,1 High St Leeds,,,,Leeds cakes,,
Zoë's Bakery,"9 Low Rd, York",www.shop.example/york,,4.1,York bakery,53.96,-1.08
Pete's Plumbing,"2 Mill Ln, Leeds",https://facebook.com/pete,,,Leeds plumber,,
Ann's Bakes,"3 Mill Ln, Leeds",https://facebook.com/ann,,,Leeds bakery,,
,4 Mill Ln,,,,,,
No\0 Site Cafe,,,,,Leeds cafe,,
`;
const GOSOM = `input_id,link,title,category,address,open_hours,website,review_count,review_rating,cid,descriptions
1,https://maps.example/1,Rival Ltd,Solicitor,"5 Park Row, Leeds","{""Monday"":[""9–5""]}",https://rival.example,0,0.000000,16519582940102929223,a\0b
`;

const load = (world, text: string) =>
  Array.fromAsync(importBusinesses(world.app.core.listings, { text }, null));

/** The names on each page. */
async function pages(api: Api, filter: object, first = 50) {
  const found: string[][] = [];
  for (let after = null; ;) {
    const { data } = await api.post(
      'query ($filter: BusinessFilter, $first: Int, $after: String) { businesses(filter: $filter, first: $first, after: $after) { nodes { name } pageInfo { hasNextPage endCursor } } }',
      { filter, first, after },
    );
    found.push(data.businesses.nodes.map(({ name }) => name));
    if (!data.businesses.pageInfo.hasNextPage) return found;
    after = data.businesses.pageInfo.endCursor;
  }
}

onEachStore('businesses', (kind) => {
  const world = useApi({}, kind);
  const [zoe, pete, ann, cafe, rival] = [
    'ZOE’S BAKERY',
    "Pete's Plumbing",
    "Ann's Bakes",
    'No Site Cafe',
    'Rival Ltd',
  ];
  const york = "Zoë's Bakery";
  const ofDomain = async (name: string) =>
    (
      await world.admin.post(`{ domain(name: "${name}") { businesses { name } } }`)
    ).data.domain?.businesses.map((one) => one.name);
  const rowsOf = async (table) => (await world.app.store.scan(table, { limit: 1000 })).rows;
  let steps;
  beforeAll(async () => {
    steps = await load(world, ORIGINAL);
    await load(world, GOSOM);
  });

  test('an import merges repeats, names bad lines, and can be repeated', async () => {
    expect(steps.flatMap(({ rejects }) => rejects)).toEqual([{ line: 7, problem: 'It has no name.' }]);
    expect((await load(world, ORIGINAL)).reduce((sum, { added }) => sum + added, 0)).toBe(0);
    expect(await pages(world.admin, {}, 4)).toEqual([
      [zoe, york, pete, ann],
      [cafe, rival],
    ]);
    const rows = await rowsOf(businesses);
    expect(rows).toHaveLength(6);
    expect(rows.find(({ name }) => name === zoe)).toMatchObject({
      website: 'https://shop.example/',
      phone: '0113 496 0001',
      reviews_average: 4.5,
      latitude: 53.8,
      query: 'Leeds cakes',
    });
    expect(rows.find(({ name }) => name === rival)).toMatchObject({
      reviews_average: null,
      rating_count: 0,
      opening_hours: 'Monday: 9–5',
      categories: ['Solicitor'],
    });
  });

  test.for([
    [{ words: 'leeds BAKE' }, [zoe, ann]],
    [{ words: "zoe's york" }, [york]],
    [{ words: 'solicitor' }, [rival]],
    [{ words: '%' }, []],
    [{ query: 'leeds bakery' }, [zoe, ann]],
    [{ query: 'leeds' }, []],
    [{ hasWebsite: false }, [cafe]],
    [{ words: 'mill', query: 'Leeds plumber', hasWebsite: true }, [pete]],
  ])('the filter %j', async ([filter, names]) => {
    expect((await pages(world.admin, filter, 1)).flat()).toEqual(names);
  });

  test('a wrapped website joins its domain, and a social page nothing', async () => {
    expect(await ofDomain('shop.example')).toEqual([zoe, york]);
    expect(await ofDomain('facebook.com')).toBeUndefined();
  });

  test("a group's key sees only its domains' businesses", async () => {
    await world.app.core.tracking.track(FIRST_ADMIN, {
      names: ['a.example', 'shop.example', 'facebook.com'],
      group: 'Shop',
    });
    await world.app.core.tracking.track(FIRST_ADMIN, { names: ['rival.example'], group: 'Rival' });
    const client = await world.admin.withKey({ group: 'Shop' });
    expect(await pages(client, {}, 1)).toEqual([[zoe], [york]]);
    expect(await pages(client, { words: 'leeds' })).toEqual([[zoe]]);
  });

  test('a new website or spelling leaves nothing behind', async () => {
    await load(world, 'name,address,website\nRIVAL LTD,5 Park Row Leeds,moved.example');
    expect([await ofDomain('rival.example'), await ofDomain('moved.example')]).toEqual([[], ['RIVAL LTD']]);
    expect(await rowsOf(businesses)).toHaveLength(6);
  });

  test('what came from Places leaves every table, and takes nothing else along', async () => {
    const { settings, store, core } = world.app;
    const brief = { ...settings, businesses: { ...settings.businesses, placesDays: 2 / 86_400 } };
    const writer = new ListingWriter({
      settings: brief,
      store,
      clock: world.clock,
      versions: new Versions(world.clock),
      discovery: core.discovery,
    });
    const others = { name: 'Theirs', address: '8 Quay' };
    await store.patch(businesses, others, { phone: 'theirs' }, { version: Date.now() * 1000 });
    const listings = [
      { name: york, address: '9 Low Rd, York' },
      { name: 'Brief', address: '6 Quay' },
      { name: 'Later', address: '7 Quay' },
      others,
    ];
    const extra = {
      phone: 'ephemeral',
      website: 'ephemeral.example',
      categories: ['ephemeral'],
      queries: ['ephemeral'],
    };
    expect(
      await writer.save(
        'GOOGLE_PLACES',
        listings.map((raw) => toListing({ ...raw, ...extra })!),
      ),
    ).toBe(3);
    await load(world, 'name,address\nLater,7 Quay');

    const everything = async () =>
      JSON.stringify(await Promise.all([businesses, ...Object.values(tables)].map(rowsOf)));
    await expect.poll(everything, { interval: 250 }).not.toMatch(/ephemeral|Brief|GOOGLE_PLACES/);
    expect(await pages(world.admin, { words: 'quay' })).toEqual([['Later']]);
    expect(await ofDomain('shop.example')).toEqual([zoe, york]);
    expect((await rowsOf(businesses)).filter(({ name }) => [york, 'Later', 'Theirs'].includes(name))).toEqual(
      expect.arrayContaining(
        [{ name: york, website: 'http://www.shop.example/york' }, { name: 'Later' }, { phone: 'theirs' }].map(
          (row) => expect.objectContaining(row),
        ),
      ),
    );
  });

  test('a search runs to its end', async () => {
    const maps = await MapServer.start();
    const app = await world.openApp(maps.environment);
    await app.core.businessSearches.create(FIRST_ADMIN, {
      service: 'OPENSTREETMAP',
      words: 'cafe',
      place: 'Frogmouth',
    });
    await app.jobs.attendTo('businesses');
    await Promise.all([app.close(), maps.close()]);
    expect(await world.app.core.businessSearches.list(FIRST_ADMIN)).toMatchObject([
      { state: 'DONE', added: 1 },
    ]);
    expect(await ofDomain('roesterei-morgentau.test')).toEqual(['Rösterei Morgentau']);
  });
});

describe('a long stretch without a match', () => {
  const world = useApi();

  test('gives a short page, whose cursor leads on', async () => {
    await load(world, 'name,address\nFirst Inn,1 Road');
    // As if this many listings had come and expired.
    await updateRow(world.app.store, tables.businessPositions, { name: 'listings' }, () => ({
      taken: 600_000,
    }));
    await load(world, 'name,address\nLast Inn,2 Road');
    expect(await pages(world.admin, { words: 'inn' })).toEqual([['First Inn'], ['Last Inn']]);
    expect(await Array.fromAsync(world.app.core.businesses.all(FIRST_ADMIN, null))).toHaveLength(2);
  });
});
