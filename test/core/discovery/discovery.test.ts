import { describe, expect, onTestFinished, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { getRow } from '../../../src/datasources/store/rows.ts';
import { certstreamDomains, domains } from '../../../src/datasources/tables/discovery.ts';
import { DAY_MS } from '../../../src/model/clock.ts';
import { readSettings } from '../../../src/model/settings.ts';
import { freshStore } from '../../support/stores.ts';
import { useWorld } from '../../support/world.ts';

const hosts = (...names) => names.map((host) => ({ host }));
const daysAgo = (days) => new Date(Date.now() - days * DAY_MS);

describe('the intake', () => {
  const world = useWorld({
    BLUEFROG_DISCOVERY_MAX_SUBDOMAINS: '2',
    BLUEFROG_DISCOVERY_MAX_TRACKED_SUBDOMAINS: '4',
  });
  const admit = (source, sightings) => world.app.core.discovery.admit(source, sightings);
  const record = (domain) => getRow(world.app.store, domains, { domain });
  async function otherProcess(settings = {}) {
    const app = await world.openApp(settings);
    onTestFinished(() => app.close());
    return app.core.discovery;
  }

  test('reduces hosts to registrable names, and accounts for every sighting', async () => {
    const given = ['*.Plain.test.', 'https://www.plain.test/a?b', 'x.anna.github.io', 'Bücher.test'];
    const admission = await admit('new-domains', hosts(...given, '10.0.0.1', 'co.uk', '', 'a b.test'));
    expect(admission).toMatchObject({
      admitted: ['plain.test', 'anna.github.io', 'xn--bcher-kva.test'],
      repeats: 1,
      refused: [4, 5, 6, 7].map((index) => ({ index, reason: 'invalid' })),
    });
    expect(await record('plain.test')).toMatchObject({
      source: 'new-domains',
      status: 0,
      first_certstream_seen: null,
    });
    expect(await world.facts('anna.github.io')).toMatchObject({
      raw_subdomains: ['x.anna.github.io'],
      subdomains: ['x'],
    });
    expect(await getRow(world.app.store, certstreamDomains, { domain: 'plain.test' })).toBeNull();
    expect(await admit('import', hosts(...given))).toEqual({ admitted: [], repeats: 4, refused: [] });
  });

  test('a later sighting erases nothing, and first-seen only moves earlier', async () => {
    const [earliest, first, later] = [daysAgo(9), daysAgo(5), daysAgo(2)];
    const key = { domain: 'again.test' };
    await admit('ct-log', [{ host: 'a.again.test', seenAt: first }]);
    await world.app.store.patch(domains, key, { status: 1 }, { version: Date.now() * 1000 });
    await admit('certstream', [{ host: 'b.again.test', seenAt: later }]);
    const kept = { source: 'ct-log', status: 1, created_at: first, first_certstream_seen: first };
    expect(await record('again.test')).toMatchObject(kept);
    expect(await getRow(world.app.store, certstreamDomains, key)).toEqual({
      first_seen: first,
      cert_seen_at: later,
    });
    expect((await world.facts('again.test')).subdomains).toEqual(['a', 'b']);
    await admit('hunter', [{ host: 'again.test', seenAt: earliest, depth: 2 }]);
    expect(await record('again.test')).toMatchObject({ ...kept, created_at: earliest, depth: null });
  });

  test('of two processes that find a name at once, the earlier sighting wins', async () => {
    const [other, first] = [await otherProcess(), daysAgo(3)];
    await Promise.all([
      admit('ct-log', [{ host: 'race.test', seenAt: first }]),
      other.admit('certstream', [{ host: 'race.test', seenAt: daysAgo(1) }]),
    ]);
    expect(await record('race.test')).toMatchObject({ created_at: first, first_certstream_seen: first });
  });

  test('a name whose rows were deleted enters again, once', async () => {
    const key = { domain: 'deleted.test' };
    for (const table of [domains, certstreamDomains])
      await world.app.store.delete(table, key, (Date.now() - 1000) * 1000);
    for (const admitted of [['deleted.test'], []])
      expect(await admit('ct-log', hosts('deleted.test'))).toMatchObject({ admitted });
    expect(await record('deleted.test')).toMatchObject({ source: 'ct-log', status: 0 });
    expect(await getRow(world.app.store, certstreamDomains, key)).not.toBeNull();
  });

  test('a time that is no time, or lies ahead, counts as now', async () => {
    const before = Date.now();
    await admit('etl', [
      { host: 'nan.test', seenAt: new Date(NaN) },
      { host: 'ahead.test', seenAt: daysAgo(-9) },
    ]);
    for (const name of ['nan.test', 'ahead.test'])
      expect(Number((await record(name)).created_at)).toSatisfy((at) => at >= before && at <= Date.now());
  });

  test("keeps Hunter's least depth, and the values in another tool's row", async () => {
    for (const depth of [2, 1, 3]) await admit('hunter', [{ host: 'linked.test', depth }]);
    expect(await record('linked.test')).toMatchObject({ source: 'hunter', depth: 1 });
    const theirs = { created_at: daysAgo(30), status: 3 };
    await world.app.store.patch(domains, { domain: 'theirs.test' }, theirs, { version: Date.now() * 1000 });
    expect((await admit('etl', hosts('theirs.test'))).admitted).toEqual(['theirs.test']);
    expect(await record('theirs.test')).toMatchObject({ ...theirs, source: 'etl' });
  });

  test('rules refuse new names only, and a tracked domain keeps more subdomains', async () => {
    await world.app.core.tracking.track(FIRST_ADMIN, { names: ['client.example', 'app.other.example'] });
    await admit('certstream', hosts(...[...'abcde'].map((label) => `${label}.many.test`)));
    expect((await world.facts('many.test')).subdomains).toEqual(['a', 'b']);

    const strict = await otherProcess({
      BLUEFROG_DISCOVERY_SUFFIXES: '.test,UK',
      BLUEFROG_DISCOVERY_SKIP_SUFFIXES: 'org.uk',
      BLUEFROG_DISCOVERY_KEYWORDS: 'Shop,küche',
      BLUEFROG_DISCOVERY_SKIP_KEYWORDS: 'casino',
    });
    const { admitted, refused } = await strict.admit(
      'certstream',
      hosts(
        ...['shop.attest', 'shop.org.uk', 'shop.dull.test', 'casinoshop.test', 'v2.app.other.example'],
        ...['myshop.co.uk', 'xn--kche-0ra.test', ...[...'abcde'].map((label) => `${label}.client.example`)],
      ),
    );
    expect(admitted).toEqual(['myshop.co.uk', 'xn--kche-0ra.test']);
    expect(refused.map(({ reason }) => reason)).toEqual(['suffix', 'suffix', 'keyword', 'keyword', 'suffix']);
    expect([await record('dull.test'), await world.facts('dull.test')]).toEqual([null, null]);
    for (const [name, subdomains] of [
      ['client.example', [...'abcd']],
      ['app.other.example', ['v2']],
    ]) {
      expect(await record(name)).toMatchObject({ source: 'user', first_certstream_seen: expect.any(Date) });
      expect(await world.facts(name)).toMatchObject({ user_managed: true, subdomains });
    }
  });

  test('the daily cap holds across processes, spares imports, and starts anew each day', async () => {
    const settings = { ...freshStore(), BLUEFROG_DISCOVERY_DAILY_CAP: '3' };
    const [one, two] = [await otherProcess(settings), await otherProcess(settings)];
    world.clock.advance({ seconds: (1.5 * DAY_MS - (Date.now() % DAY_MS)) / 1000 });
    const both = await Promise.all([
      one.admit('certstream', hosts('a.test', 'b.test')),
      two.admit('hunter', hosts('c.test', 'd.test')),
    ]);
    expect(both.flatMap(({ admitted }) => admitted)).toHaveLength(3);
    expect(both.flatMap(({ refused }) => refused)).toMatchObject([{ index: 1, reason: 'daily-cap' }]);
    expect(await one.status(FIRST_ADMIN)).toEqual({ backlog: 3, admittedToday: 3, fullReason: null });
    expect((await one.admit('import', hosts('e.test'))).admitted).toEqual(['e.test']);
    world.clock.advance({ hours: 24 });
    expect((await two.admit('certstream', hosts('f.test'))).admitted).toEqual(['f.test']);
  });

  test('a full backlog or disk holds sources back, until there is room', async () => {
    const settings = { ...freshStore(), BLUEFROG_DISCOVERY_MAX_BACKLOG: '2' };
    const discovery = await otherProcess(settings);
    await discovery.admit('import', hosts('a.test', 'b.test'));
    await expect(discovery.whenRoom(AbortSignal.timeout(100))).rejects.toThrow('aborted');
    expect(
      await (await otherProcess({ ...settings, BLUEFROG_DISCOVERY_SCAN: 'false' })).whyFull(),
    ).toBeNull();
    const waiting = discovery.whenRoom(new AbortController().signal);
    await discovery.backlog.remove(await discovery.backlog.first());
    await waiting;
    const cramped = await otherProcess({ BLUEFROG_DISCOVERY_MIN_FREE_MB: '1000000000' });
    expect(await cramped.whyFull()).toContain('BLUEFROG_DISCOVERY_MIN_FREE_MB');
  });
});

test.each([
  ['BLUEFROG_DISCOVERY_SUFFIXES', 'com net'],
  ['BLUEFROG_DISCOVERY_KEYWORDS', 'shop*'],
  ['BLUEFROG_CERTSTREAM_URL', 'https://stream.test/'],
])('%s refuses %s', (variable, text) => {
  expect(() => readSettings({ [variable]: text })).toThrow(`${variable} must be`);
});
