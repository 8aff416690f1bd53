import { describe, expect, test } from 'vitest';
import { userDomainPrefs } from '../../src/datasources/tables/profiles.ts';
import { pageId } from '../../src/model/target.ts';
import { page } from '../../testnet/handlers.ts';
import {
  FindDomainsDocument,
  ListTrackedDocument,
  ReadDomainDocument,
  TrackDomainsDocument,
  UntrackDomainsDocument,
} from '../generated/operations.ts';
import { Api, useApi } from '../support/api.ts';
import { ask, codesOf, scheduledHours, trackedBy, trackPages, untrack, update } from '../support/plans.ts';
import { onEachStore } from '../support/stores.ts';

const track = async (api, input) => (await api.run(TrackDomainsDocument, { input })).domainTrack;

onEachStore('tracking', (kind) => {
  const world = useApi({}, kind);
  const read = async (api, name) => (await api.run(ReadDomainDocument, { name })).domain;
  const list = async (api, variables = {}) =>
    (await api.run(ListTrackedDocument, variables)).viewer.trackedDomains;
  const namesIn = ({ edges }) => edges.map(({ node }) => node.domain.name);

  test('takes the good names, each once, and gives each bad one its index', async () => {
    const api = await world.admin.newMember();
    const names = [
      'https://www.Bäckerei-Muster.de/a?b',
      'co.uk',
      '10.0.0.1',
      'xn--bckerei-muster-5hb.de.',
      'not a name',
      '',
      'anna.github.io',
    ];
    const { trackedDomains, userErrors } = await track(api, { names });
    expect(trackedDomains).toEqual([
      { domain: { name: 'xn--bckerei-muster-5hb.de' }, refreshHours: 24, group: null },
      { domain: { name: 'anna.github.io' }, refreshHours: 24, group: null },
    ]);
    expect(userErrors.map(({ code, field }) => [code, ...field])).toEqual(
      ['1', '2', '4', '5'].map((index) => ['INVALID', 'input', 'names', index]),
    );
    expect(await read(api, 'BÄCKEREI-muster.de')).toMatchObject({
      unicodeName: 'bäckerei-muster.de',
      tld: 'de',
      parent: null,
    });
  });

  test.for([
    [{ refreshHours: 0 }, 'refreshHours'],
    [{ refreshHours: 8761 }, 'refreshHours'],
    [{ thresholdScoreToNotify: -1 }, 'thresholdScoreToNotify'],
    [{ thresholdScoreToNotify: 101 }, 'thresholdScoreToNotify'],
    [{ group: ' ' }, 'group'],
    [{ group: 'a\u0000b' }, 'group'],
    [{ names: Array(1001).fill('silly.test') }, 'names'],
  ])('refuses a silly input by its field, and tracks nothing: %#', async ([input, field]) => {
    const { userErrors } = await track(world.admin, { names: ['silly.test'], ...input });
    expect(userErrors).toMatchObject([{ field: ['input', field] }]);
    expect(await read(world.admin, 'silly.test')).toBeNull();
  });

  test('keeps what is omitted, and resets what is null', async () => {
    const api = await world.admin.newMember();
    const again = async (input) => (await track(api, { names: ['again.test'], ...input })).trackedDomains[0];
    await again({ refreshHours: 6, group: 'Acme' });
    expect(await again({})).toMatchObject({ refreshHours: 6, group: 'Acme' });
    expect(await again({ group: null })).toMatchObject({ refreshHours: 6, group: null });
    expect(await again({ refreshHours: null })).toMatchObject({ refreshHours: 24 });
    expect(namesIn(await list(api))).toEqual(['again.test']);
  });

  test('uses the shortest interval of all watchers, on any process, and recomputes it as they leave', async () => {
    const second = await world.openApp();
    const secondUrl = await second.listen();
    const watchers = await Promise.all([1, 2, 3, 4].map(() => world.admin.newMember()));
    await Promise.all(
      watchers.map((api, index) =>
        track(index % 2 ? api : new Api(secondUrl, api.token), {
          names: ['popular.test'],
          refreshHours: 10 + index,
        }),
      ),
    );
    await second.close();
    for (const [index, api] of watchers.entries()) {
      expect(await read(world.admin, 'popular.test')).toMatchObject({
        refreshHours: 10 + index,
        userManaged: true,
      });
      expect(
        (await api.run(UntrackDomainsDocument, { names: ['WWW.popular.test', 'other.test'] })).domainUntrack,
      ).toMatchObject({
        untrackedNames: ['popular.test'],
        userErrors: [{ code: 'NOT_FOUND', field: ['names', '1'] }],
      });
    }
    const left = await read(world.admin, 'popular.test');
    expect(left).toMatchObject({ refreshHours: null, userManaged: false });
    expect(left.checks.filter((check) => check.nextDueAt)).toEqual([]);
  });

  test('tells nobody else what a user tracks', async () => {
    const [ann, bob] = [await world.admin.newMember(), await world.admin.newMember()];
    await track(ann, { names: ['client.example', 'app.client.example'], refreshHours: 2 });
    expect((await read(ann, 'client.example')).checks[0].nextDueAt).not.toBeNull();
    const origin = async (api) =>
      (await api.post('{ domain(name: "client.example") { discovery { source } } }')).data.domain.discovery
        .source;
    expect([await origin(ann), await origin(bob)]).toEqual(['user', null]);
    const seen = await read(bob, 'client.example');
    expect(seen).toMatchObject({ tracking: null, userManaged: null, refreshHours: null });
    expect(seen.checks.filter((check) => check.nextDueAt)).toEqual([]);

    const search = (api) =>
      api.run(FindDomainsDocument, { filter: { tld: ['example'] }, orderBy: { field: 'NAME' } });
    expect(await search(ann)).toMatchObject({ domainCount: { value: 2 } });
    expect(await search(bob)).toMatchObject({
      domainCount: { value: 1 },
      domains: { nodes: [{ name: 'client.example' }] },
    });
    expect((await read(ann, 'app.client.example')).parent).toEqual({ name: 'client.example' });
  });

  test('updates, pauses and untracks by name or by group', async () => {
    const api = await world.admin.newMember();
    const groups = async () => (await ask(api, '{ viewer { groups { name size pausedCount } } }')).groups;
    await track(api, { names: ['a1.test', 'a2.test'], group: 'Acme', refreshHours: 6 });
    await track(api, { names: ['b1.test'], group: 'Bolt' });
    const [{ url }] = (await trackPages(api, 'a1.test', ['/cart'])).pages;

    expect(
      await update(api, { names: ['WWW.a1.test', 'absent.test', 'co.uk'], thresholdScoreToNotify: 0 }),
    ).toMatchObject({
      trackedDomains: [{ id: 'a1.test', refreshHours: 6, group: 'Acme', thresholdScoreToNotify: 0 }],
      userErrors: [
        { code: 'INVALID', field: ['input', 'names', '2'] },
        { code: 'NOT_FOUND', field: ['input', 'names', '1'] },
      ],
    });
    await update(api, { inGroup: ' Acme ', group: 'Zenith', isPaused: true });
    expect(await groups()).toEqual([
      { name: 'Bolt', size: 1, pausedCount: 0 },
      { name: 'Zenith', size: 2, pausedCount: 2 },
    ]);
    expect(await scheduledHours(world.app, pageId(url, api.userId))).toBeNull();
    await update(api, { inGroup: 'Zenith', isPaused: false, refreshHours: 48 });
    expect(await scheduledHours(world.app, pageId(url, api.userId))).toBe(48);
    expect((await trackedBy(api)).map((one) => one.thresholdScoreToNotify)).toEqual([0, null, null]);

    for (const [selection, code] of [
      [{}, 'INVALID'],
      [{ names: ['b1.test'], inGroup: 'Bolt' }, 'INVALID'],
      [{ inGroup: 'Acme' }, 'NOT_FOUND'],
    ])
      expect([await update(api, selection), await untrack(api, selection)].flatMap(codesOf)).toEqual([
        code,
        code,
      ]);
    const many = [1, 2, 3, 4, 5].map((n) => `a${n}: domainUntrack(inGroup: "Bolt") { untrackedNames }`);
    expect((await api.post(`mutation { ${many.join(' ')} }`)).errors).toMatchObject([
      { extensions: { code: 'LIMIT_EXCEEDED' } },
    ]);
    expect((await untrack(api, { inGroup: 'Zenith' })).untrackedNames).toEqual(['a1.test', 'a2.test']);
    expect(await trackedBy(api)).toMatchObject([{ id: 'b1.test', refreshHours: 24 }]);
  });

  test("keeps preferences to their user, and a group's key to its group", async () => {
    const [ann, bob] = [await world.admin.newMember(), await world.admin.newMember()];
    await track(ann, { names: ['ours.test'], group: 'Acme', thresholdScoreToNotify: 80 });
    await track(ann, { names: ['theirs.test'], group: 'Bolt' });
    await track(bob, { names: ['ours.test'], refreshHours: 48 });
    const at = new Date('2026-01-02T03:04:05Z');
    const key = { domain: 'ours', tld: 'test', uid: ann.userId };
    await world.app.store.patch(
      userDomainPrefs,
      key,
      { last_notification: at },
      { version: world.clock.now() * 1000 },
    );
    await update(ann, { inGroup: 'Acme', refreshHours: 5 });
    expect(codesOf(await update(bob, { inGroup: 'Acme', isPaused: true }))).toEqual(['NOT_FOUND']);

    const query =
      '{ viewer { groups { name } trackedDomains { nodes { thresholdScoreToNotify lastNotification } } } }';
    expect(await ask(await ann.withKey({ group: 'Acme' }), query)).toEqual({
      groups: [{ name: 'Acme' }],
      trackedDomains: { nodes: [{ thresholdScoreToNotify: 80, lastNotification: at.toISOString() }] },
    });
    expect(await ask(bob, query)).toEqual({
      groups: [],
      trackedDomains: { nodes: [{ thresholdScoreToNotify: null, lastNotification: null }] },
    });

    const { tracking } = world.app.core;
    expect(await Array.fromAsync(tracking.allOf(ann.userId))).toMatchObject([
      { name: 'ours.test', refreshHours: 5, lastNotification: at },
      { name: 'theirs.test', lastNotification: null },
    ]);
    await tracking.deleteAllOf(ann.userId);
    expect(await trackedBy(ann)).toEqual([]);
    expect(await world.app.store.getMany(userDomainPrefs, [key])).toEqual([null]);
    expect(await scheduledHours(world.app, 'ours.test')).toBe(48);
  });

  test('takes 1,000 names at once, and pages through them by name and by group', async () => {
    const api = await world.admin.newMember();
    const names = Array.from({ length: 1000 }, (_, index) => `site${String(index).padStart(4, '0')}.test`);
    expect((await track(api, { names })).trackedDomains).toHaveLength(1000);
    await track(api, { names: [names[3], names[700], names[999]], group: 'Few' });

    const first = await list(api, { first: 600 });
    const rest = await list(api, { first: 400, after: first.pageInfo.endCursor });
    expect([...namesIn(first), ...namesIn(rest)]).toEqual(names);
    expect([first.pageInfo.hasNextPage, rest.pageInfo.hasNextPage]).toEqual([true, false]);

    const few = await list(api, { group: 'Few', first: 2 });
    expect(namesIn(few)).toEqual([names[3], names[700]]);
    expect(namesIn(await list(api, { group: 'Few', after: few.edges[0].cursor }))).toEqual([
      names[700],
      names[999],
    ]);
    for (const variables of [{ after: few.pageInfo.endCursor }, { after: 'forged' }, { first: -1 }]) {
      const { errors } = await api.post(ListTrackedDocument, variables);
      expect(errors).toMatchObject([
        { extensions: { code: 'BAD_USER_INPUT', field: Object.keys(variables) } },
      ]);
    }
  });
});

describe('a scheduled scan', () => {
  const world = useApi();

  test('is one for two watchers at the shorter interval, and none once both pause', async () => {
    const [ann, bob] = [await world.admin.newMember(), await world.admin.newMember()];
    const names = ['shared.test'];
    world.net.add({ name: names[0], handler: page('Shared') });
    const visitsAfter = async (hours) => {
      world.clock.advance({ hours });
      world.net.requests = [];
      await world.app.runner.runDue();
      // Only the probe asks for this variation.
      return world.net.requests.filter((url) => url === 'http://www.shared.test/').length;
    };
    await track(ann, { names, refreshHours: 12 });
    expect(await visitsAfter(0)).toBe(1);
    await track(bob, { names, refreshHours: 3 });
    expect([await visitsAfter(2), await visitsAfter(1), await visitsAfter(12)]).toEqual([0, 1, 1]);

    await update(bob, { names, isPaused: true });
    expect([await visitsAfter(3), await visitsAfter(9)]).toEqual([0, 1]);
    await update(ann, { names, isPaused: true });
    expect(await visitsAfter(13)).toBe(0);
    expect(await world.facts(names[0])).toMatchObject({ user_managed: true, refresh_hours: null });
    expect((await ask(ann, '{ domain(name: "shared.test") { site { title } } }')).site.title).toBe('Shared');
    await update(bob, { names, isPaused: null });
    expect(await visitsAfter(0)).toBe(1);
  });
});
