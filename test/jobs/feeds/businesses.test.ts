import { afterAll, beforeEach, expect, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { MAP_FAULTS, MapServer, PLACES_KEY } from '../../../testnet/maps.ts';
import { SAMPLE_BUSINESSES, TOWN } from '../../../testnet/samples/businesses.ts';
import { useApi } from '../../support/api.ts';

const maps = await MapServer.start();
afterAll(() => maps.close());
const world = useApi(maps.environment);
const area = { south: TOWN.south, west: TOWN.west, north: TOWN.north, east: TOWN.east };

const grid = (kind: string, count: number) =>
  Array.from({ length: count }, (_, index) => ({
    ...{ name: `${kind} ${index}`, kind, street: `${index} Long Road` },
    latitude: TOWN.south + (0.1 * (index + 0.3)) / count,
    longitude: TOWN.west + (0.2 * (((index * 37) % count) + 0.3)) / count,
  }));

async function create(input: object, api = world.admin) {
  const { data } = await api.post(
    'mutation ($input: BusinessSearchInput!) { businessSearchCreate(input: $input) { search { id state } userErrors { code message field } } }',
    { input: { service: 'GOOGLE_PLACES', words: 'restaurant', place: 'Frogmouth', ...input } },
  );
  return data.businessSearchCreate;
}

async function searches() {
  const fields = 'id state requests results added tilesLeft foundPlace lastError nextRunAt';
  return (await world.admin.post(`{ businessSearches { ${fields} } }`)).data.businessSearches;
}

async function runFeed(app = world.app) {
  await app.core.jobs.run(FIRST_ADMIN, 'businesses', false);
  await app.jobs.attendTo('businesses');
  return (await searches())[0];
}

const remove = (id: string) =>
  world.admin.post(
    'mutation ($id: ID!) { businessSearchDelete(id: $id) { deletedId userErrors { code } } }',
    { id },
  );
const stored = (words: string) => Array.fromAsync(world.app.core.businesses.all(FIRST_ADMIN, { words }));

beforeEach(async () => {
  for (const { id } of await searches()) await remove(id);
  maps.businesses = [...SAMPLE_BUSINESSES];
  maps.requests.length = maps.faults.length = 0;
});

test('both services find a place and its businesses, which join their domains', async () => {
  const read = async () =>
    (
      await world.admin.post(`{ businesses(filter: {query: "Restaurant in Frogmouth"}) { nodes {
        name address website phone reviewsAverage ratingCount latitude longitude openingHours categories query
        source attribution expiresAt domain { name discovery { source } businesses { name } } } } }`)
    ).data.businesses.nodes;
  maps.businesses.push({ ...SAMPLE_BUSINESSES[2], name: 'Gone', isClosed: true });
  expect((await create({})).search.state).toBe('QUEUED');
  expect(await runFeed()).toMatchObject({
    state: 'DONE',
    requests: 2,
    results: 4,
    added: 3,
    nextRunAt: null,
  });
  const [bistrot, ...others] = await read();
  expect(bistrot).toEqual({
    ...{ name: 'Bistrot des Glycines', address: '4 Quay Street, Frogmouth', phone: '+44 1632 960001' },
    ...{ website: 'https://www.bistrot-des-glycines.test/', reviewsAverage: 4.4, ratingCount: 87 },
    ...{ latitude: 50.051, longitude: -4.11, openingHours: 'Monday: 9:00 AM – 5:00 PM; Tuesday: Closed' },
    ...{ categories: ['restaurant'], query: 'restaurant in Frogmouth', source: 'GOOGLE_PLACES' },
    ...{ attribution: 'Google Maps', expiresAt: expect.any(String) },
    domain: {
      name: 'bistrot-des-glycines.test',
      discovery: { source: 'business' },
      businesses: [{ name: 'Bistrot des Glycines' }],
    },
  });
  expect(others.map(({ domain }) => domain)).toEqual([null, null]);

  await create({ service: 'OPENSTREETMAP' });
  await runFeed();
  expect((await searches())[1]).toMatchObject({
    state: 'DONE',
    results: 3,
    added: 0,
    foundPlace: 'Frogmouth, Testshire',
  });
  const both = {
    source: 'OPENSTREETMAP',
    expiresAt: null,
    attribution: '© OpenStreetMap contributors (ODbL); Google Maps',
  };
  expect(await read()).toMatchObject([both, { ...both, latitude: 50.062, reviewsAverage: 4.4 }, both]);
});

test.for([
  ['GOOGLE_PLACES', 'dentist', 150],
  ['OPENSTREETMAP', 'pharmacy', 2050],
] as const)('%s is tiled until it has given more than its cap', async ([service, words, count]) => {
  maps.businesses = grid(words, count);
  await create({ service, words, area });
  expect(await runFeed()).toMatchObject({
    state: 'DONE',
    added: count,
    tilesLeft: 0,
    requests: maps.requests.length,
  });
  expect(await stored(words)).toHaveLength(count);
});

test('a search stops at its budget, and says so', async () => {
  maps.businesses = grid('florist', 150);
  await create({ words: 'florist', maxRequests: 4 });
  expect(await runFeed()).toMatchObject({
    state: 'INCOMPLETE',
    added: 60,
    tilesLeft: 4,
    lastError: expect.stringContaining('all 4 of its requests'),
  });
  expect(maps.requests).toHaveLength(4);
});

test('a spot with more than the cap is not called done', async () => {
  maps.businesses = grid('stall', 61).map((stall) => ({ ...stall, latitude: 50.0001, longitude: -4.1001 }));
  await create({ words: 'stall', area: { south: 50, west: -4.1005, north: 50.0005, east: -4.1 } });
  expect(await runFeed()).toMatchObject({
    state: 'INCOMPLETE',
    lastError: expect.stringContaining('narrower words'),
  });
});

test('another process goes on from the page that was cut off', async () => {
  maps.businesses = grid('bakery', 50);
  await create({ words: 'bakery', area });
  const first = await world.openApp();
  maps.faults.push(null, () => void first.jobs.stop());
  expect(await runFeed(first)).toMatchObject({ state: 'RUNNING', added: 20 });
  await first.close();
  expect(await runFeed()).toMatchObject({ state: 'DONE', added: 50, results: 50, requests: 4 });
});

test("a page's stale token starts its tile again", async () => {
  maps.businesses = grid('barber', 30);
  maps.faults.push(null, MAP_FAULTS.staleToken);
  await create({ words: 'barber', area });
  expect(await runFeed()).toMatchObject({ state: 'DONE', added: 30, requests: 4 });
});

test('an Overpass timeout splits the tile, and is not taken for an empty one', async () => {
  maps.faults.push(MAP_FAULTS.timedOut);
  await create({ service: 'OPENSTREETMAP', words: '"cafe"];', area });
  expect(await runFeed()).toMatchObject({ state: 'DONE', results: 1, requests: 5 });
});

test.for([
  ['OPENSTREETMAP', 'busy', 'Overpass answers with HTTP 504.'],
  ['OPENSTREETMAP', 'page', 'Overpass answers with something other than its JSON.'],
  ['GOOGLE_PLACES', 'page', 'Google Places answers with something other than its JSON.'],
] as const)('%s is asked again later after the fault %s', async ([service, fault, lastError]) => {
  maps.faults.push(MAP_FAULTS[fault]);
  await create({ service, area });
  expect(await runFeed()).toMatchObject({ state: 'RETRYING', lastError, requests: 1 });
  world.clock.advance({ seconds: 61 });
  expect(await runFeed()).toMatchObject({ state: 'DONE', results: 3 });
});

test('Retry-After holds every search of the service', async () => {
  maps.faults.push(MAP_FAULTS.throttled);
  await create({ area });
  await create({ area, words: 'cafe' });
  await runFeed();
  world.clock.advance({ seconds: 120 });
  await runFeed();
  expect(maps.requests).toHaveLength(1);
  world.clock.advance({ seconds: 600 });
  await runFeed();
  expect(await searches()).toMatchObject([{ state: 'DONE' }, { state: 'DONE' }]);
});

test('requests keep to the pace', async () => {
  const slow = await world.openApp({ BLUEFROG_OSM_REQUESTS_PER_MINUTE: '200' });
  await create({ service: 'OPENSTREETMAP' });
  await runFeed(slow);
  await slow.close();
  expect(maps.requests[1].at - maps.requests[0].at).toBeGreaterThan(290);
});

test('a refusal is final, and the key that it quotes is not shown', async () => {
  maps.faults.push(MAP_FAULTS.suspended);
  await create({});
  const lastError = "Google Places answers with HTTP 403: Consumer 'api_key:[key]' has been suspended.";
  expect(await runFeed()).toMatchObject({ state: 'FAILED', lastError, nextRunAt: null });
  const jobs = JSON.stringify(await world.app.core.jobs.list(FIRST_ADMIN));
  expect(jobs).toContain(lastError);
  expect(jobs).not.toContain(PLACES_KEY);
});

test.for(['GOOGLE_PLACES', 'OPENSTREETMAP'])('%s names a place that it does not know', async (service) => {
  await create({ service, place: 'Atlantis' });
  expect(await runFeed()).toMatchObject({
    state: 'FAILED',
    lastError: expect.stringContaining('No place is named "Atlantis"'),
  });
});

test('a schedule runs it again without a second look-up, until it is deleted', async () => {
  const { search } = await create({ service: 'OPENSTREETMAP', everyHours: 24 });
  await runFeed();
  await runFeed();
  world.clock.advance({ hours: 25 });
  expect(await runFeed()).toMatchObject({ state: 'DONE', requests: 1 });
  expect((await remove(search.id)).data.businessSearchDelete.deletedId).toBe(search.id);
  world.clock.advance({ hours: 25 });
  await runFeed();
  expect(maps.requests.map(({ path }) => path)).toEqual(['/search', '/api/interpreter', '/api/interpreter']);
  expect((await remove(search.id)).data.businessSearchDelete.userErrors).toEqual([{ code: 'NOT_FOUND' }]);
});

test('bad input, a missing setting and a member are each refused', async () => {
  for (const input of [
    { words: '.*' },
    { place: ' ' },
    { maxRequests: 0 },
    { everyHours: 9000 },
    { area: { ...area, south: 60 } },
  ])
    expect((await create(input)).userErrors).toMatchObject([
      { code: 'INVALID', field: ['input', ...Object.keys(input)] },
    ]);
  const member = await world.admin.newMember();
  expect((await create({}, member)).userErrors).toMatchObject([{ code: 'FORBIDDEN' }]);
  expect((await member.post('{ businessSearches { id } }')).errors[0].message).toContain('Only an admin');
  const bare = await world.openApp({ BLUEFROG_NOMINATIM_URL: '' });
  const request = { service: 'OPENSTREETMAP', words: 'a', place: 'b' } as const;
  await expect(bare.core.businessSearches.create(FIRST_ADMIN, request)).rejects.toThrow(
    'BLUEFROG_NOMINATIM_URL',
  );
  await bare.close();
  expect(await searches()).toEqual([]);
});
