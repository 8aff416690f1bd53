import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { updateRow } from '../../src/datasources/store/rows.ts';
import { userTurns } from '../../src/datasources/tables/plans.ts';
import { billingInfo } from '../../src/datasources/tables/profiles.ts';
import { pageId } from '../../src/model/target.ts';
import { StripeServer } from '../../testnet/stripe.ts';
import { Api } from '../support/api.ts';
import { commitAudit } from '../support/audits.ts';
import {
  ask,
  checkout,
  codesOf,
  namesOf,
  portal,
  requestScan,
  scheduledHours,
  setPlan,
  statusOf,
  track,
  trackedBy,
  trackPages,
  untrack,
  update,
  usageOf,
  usePlansOnTwoApps,
} from '../support/plans.ts';
import { runJob } from '../support/run-job.ts';
import { onEachStore } from '../support/stores.ts';

const stripe = await StripeServer.start(['price_pro', 'price_agency']);
afterAll(() => stripe.close());

onEachStore('plans', (kind) => {
  const { world, apps, member, onEither } = usePlansOnTwoApps(stripe, kind);

  describe('limits', () => {
    test('on scans hold for one who swaps domains or pages, and spare a site that was just audited', async () => {
      const [swapper, pager] = [await member(), await member()];
      await track(pager, { names: ['paged.test'] });
      const [domains, pages] = [[], []];
      for (const name of namesOf('swap', 8)) {
        domains.push(...codesOf(await track(swapper, { names: [name] })).map(() => name));
        await untrack(swapper, { names: [name] });
        pages.push(...codesOf(await trackPages(pager, 'paged.test', [`/${name}`])).map(() => name));
        await ask(pager, `mutation { pageUntrack(urls: ["https://paged.test/${name}"]) { untrackedUrls } }`);
      }
      expect([domains, pages]).toEqual([['swap7.test'], ['swap7.test']]);
      expect((await usageOf(swapper)).scans).toMatchObject({ used: 4, left: 0 });
      await track(swapper, { names: ['swap7.test'], isPaused: true });
      const resume = async () => codesOf(await update(swapper, { names: ['swap7.test'], isPaused: false }));
      expect(await resume()).toEqual(['LIMIT_EXCEEDED']);
      await commitAudit(world, 'swap7.test', 80);
      expect(await resume()).toEqual([]);
    });

    test('on domains and pages hold under concurrent requests to two processes', async () => {
      const api = await member();
      const results = await Promise.all(
        namesOf('race', 10).map((name, index) => track(onEither(api, index), { names: [name] })),
      );
      expect(results.flatMap(codesOf)).toEqual(Array(7).fill('LIMIT_EXCEEDED'));
      const tracked = await trackedBy(api);
      expect(tracked).toHaveLength(3);
      expect((await usageOf(api)).trackedDomains).toEqual({ used: 3, limit: 3, left: 0 });

      const pages = await Promise.all(
        [0, 1, 2, 3].map((index) => trackPages(onEither(api, index), tracked[0].id, [`/${index}`])),
      );
      expect(pages.flatMap(codesOf)).toEqual(Array(3).fill('LIMIT_EXCEEDED'));
    });

    test('leave out paused domains, and count them again as they resume', async () => {
      const api = await member();
      const names = namesOf('resume', 6);
      expect(codesOf(await track(api, { names, isPaused: true }))).toEqual([]);
      const results = await Promise.all(
        names.map((name, index) => update(onEither(api, index), { names: [name], isPaused: false })),
      );
      expect(results.flatMap(codesOf)).toEqual(Array(3).fill('LIMIT_EXCEEDED'));
      const running = (await trackedBy(api)).filter(({ isPaused }) => !isPaused).map(({ id }) => id);
      expect(running).toHaveLength(3);
      expect(codesOf(await track(api, { names: running, group: 'Full' }))).toEqual([]);

      await untrack(api, { names: [running[0]] });
      expect((await track(api, { names: ['fits.test', 'spills.test'] })).userErrors).toMatchObject([
        { field: ['input', 'names', '1'], message: expect.stringContaining('allows 3 domains') },
      ]);
    });

    test("refuse an interval below the plan's", async () => {
      const api = await member();
      expect((await track(api, { names: ['eager.test'], refreshHours: 23 })).userErrors).toMatchObject([
        { code: 'LIMIT_EXCEEDED', field: ['input', 'refreshHours'] },
      ]);
      expect(await trackedBy(api)).toEqual([]);
      expect(codesOf(await track(api, { names: ['eager.test'], refreshHours: 24 }))).toEqual([]);
    });

    test('on scans and exported rows hold under concurrent requests, until the next day', async () => {
      const api = await member();
      const user = { id: api.userId };
      const names = namesOf('scan', 10);
      const results = await Promise.all(names.map((name, index) => requestScan(onEither(api, index), name)));
      expect(results.flatMap(codesOf)).toEqual(Array(6).fill('LIMIT_EXCEEDED'));
      const granted = results.findIndex(({ scan }) => scan);
      expect(await requestScan(api, names[granted])).toEqual(results[granted]);

      const { quotas } = world.app.core;
      const takes = await Promise.allSettled(
        names.map((_, index) => apps[index % 2].core.quotas.takeExportRows(user, 30)),
      );
      expect(takes.filter(({ status }) => status === 'fulfilled')).toHaveLength(3);
      expect([await quotas.scansLeft(user), await quotas.exportRowsLeft(user)]).toEqual([0, 10]);
      const usage = await usageOf(api);
      expect(usage).toMatchObject({ scans: { used: 4 }, exportRows: { used: 90 } });
      expect(Date.parse(usage.resetsAt)).toBe(new Date(world.clock.now()).setUTCHours(24, 0, 0, 0));

      world.clock.advance({ hours: 24 });
      await expect(quotas.takeScans(user, 5)).rejects.toThrow('This needs 5, and 4 are left');
      await quotas.takeScans(user, 4);
      expect(await usageOf(api)).toMatchObject({ scans: { left: 0 }, exportRows: { left: 100 } });
    });

    test('charge nothing for a scan that could not be opened', async () => {
      const api = await member();
      expect(codesOf(await requestScan(api, 'co.uk'))).toEqual(['INVALID']);
      const { quotas } = world.app.core;
      await expect(
        quotas.spendScan({ id: api.userId }, () => Promise.reject(new Error('down'))),
      ).rejects.toThrow('down');
      expect((await usageOf(api)).scans.used).toBe(0);
    });

    test("outlast a process that died in a user's turn", async () => {
      const api = await member();
      const held = { holder: 'dead', held_until: new Date(world.clock.now() + 3_600_000) };
      await updateRow(world.app.store, userTurns, { uid: api.userId }, () => held);
      const reads = vi.spyOn(world.app.store, 'getMany');
      onTestFinished(() => reads.mockRestore());
      const waiting = track(api, { names: ['patient.test'] });
      await expect
        .poll(() => reads.mock.calls.filter(([table]) => table === userTurns).length)
        .toBeGreaterThan(2);
      expect(await trackedBy(api)).toEqual([]);
      world.clock.advance({ hours: 1 });
      expect((await waiting).trackedDomains).toHaveLength(1);
    });

    test('bind no admin, unless one is given a plan', async () => {
      expect(await statusOf(world.admin)).toMatchObject({ plan: null, source: 'NONE' });
      await setPlan(world.admin, { userId: 'admin', plan: 'pro' });
      expect((await usageOf(world.admin)).trackedDomains.limit).toBe(10);
    });
  });

  describe('a plan', () => {
    test('is set by an admin, and by no user', async () => {
      const api = await member();
      const input = { userId: api.userId, plan: 'agency' };
      const keys = [
        api,
        await world.admin.withKey({ readOnly: true }),
        await world.admin.withKey({ group: 'Acme' }),
      ];
      for (const key of keys) expect(codesOf(await setPlan(key, input))).toEqual(['FORBIDDEN']);
      const { errors } = await api.post(
        'mutation { billingUpdate(input: {plan: "agency"}) { userErrors { code } } }',
      );
      expect(errors).toMatchObject([{ extensions: { code: 'GRAPHQL_VALIDATION_FAILED' } }]);
      await world.app.store.patch(billingInfo, { uid: api.userId }, { plan: 'agency' }, { version: 1 });
      expect(await statusOf(api)).toMatchObject({ plan: { id: 'free' }, source: 'DEFAULT' });

      for (const [field, value] of [
        ['plan', 'gold'],
        ['userId', 'nobody'],
      ])
        expect((await setPlan(world.admin, { ...input, [field]: value })).userErrors).toMatchObject([
          { code: 'NOT_FOUND', field: ['input', field] },
        ]);
      await setPlan(world.admin, { ...input, plan: 'pro' });
      expect(await statusOf(api)).toMatchObject({ plan: { id: 'pro' }, source: 'ADMIN' });
      expect(await ask(api, '{ viewer { billing { plan } } }')).toEqual({ billing: { plan: 'pro' } });
      expect(codesOf(await checkout(api, 'agency'))).toEqual(['FORBIDDEN']);
    });

    test('is hidden from other users and from group keys', async () => {
      const [ann, bob] = [await member(), await member()];
      const client = await ann.withKey({ group: 'Acme' });
      const annsStatus = `{ planStatus(userId: "${ann.userId}") { usage { scans { limit } } } }`;
      const attempts = [
        bob.post(annsStatus),
        ...[annsStatus, '{ plans { id } }', '{ viewer { plan { id } } }', '{ viewer { usage { id } } }'].map(
          (query) => client.post(query),
        ),
      ];
      for (const { errors } of await Promise.all(attempts))
        expect(errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);
      for (const api of [world.admin, await ann.withKey({ readOnly: true })])
        expect(await ask(api, annsStatus)).toEqual({ usage: { scans: { limit: 4 } } });
    });

    test('deletes nothing when it shrinks, and gives all back when it grows', async () => {
      const api = await member();
      const { userId } = api;
      await setPlan(world.admin, { userId, plan: 'pro' });
      await track(api, {
        names: namesOf('old', 3),
        refreshHours: 2,
        group: 'Acme',
        thresholdScoreToNotify: 70,
      });
      world.clock.advance({ seconds: 1 });
      await track(api, { names: namesOf('new', 2), refreshHours: 6 });
      await track(api, { names: ['rested.test'], isPaused: true });
      const { pages } = await trackPages(api, 'old0.test', ['/a', '/b']);
      const targets = [
        'old0.test',
        'new0.test',
        'rested.test',
        ...pages.map(({ url }) => pageId(url, userId)),
      ];
      const schedule = () => Promise.all(targets.map((target) => scheduledHours(world.app, target)));
      const before = await trackedBy(api);

      await setPlan(world.admin, { userId, plan: null });
      const overLimit = { isPaused: true, isOverLimit: true, effectiveRefreshHours: null };
      const changes = { old: { effectiveRefreshHours: 24 }, new: overLimit };
      expect(await trackedBy(api)).toEqual(before.map((one) => ({ ...one, ...changes[one.id.slice(0, 3)] })));
      expect(await schedule()).toEqual([24, null, null, 24, null]);
      expect(await usageOf(api)).toMatchObject({ domainsOverLimit: 2, domainsSlowed: 3 });
      expect(
        (await ask(api, '{ domain(name: "old0.test") { pages { nodes { url } } } }')).pages.nodes,
      ).toEqual(pages);

      await setPlan(world.admin, { userId, plan: 'pro' });
      expect(await trackedBy(api)).toEqual(before);
      expect(await schedule()).toEqual([2, 6, null, 2, 2]);
    });
  });

  test('once plans are taken away, nothing is limited', async () => {
    const ann = await member();
    await setPlan(world.admin, { userId: ann.userId, plan: 'pro' });
    await track(ann, { names: namesOf('freed', 5), refreshHours: 2 });
    await setPlan(world.admin, { userId: ann.userId, plan: 'free' });

    const app = await world.openApp({
      BLUEFROG_PLANS_FILE: '',
      BLUEFROG_STRIPE_KEY: '',
      BLUEFROG_STRIPE_WEBHOOK_KEY: '',
    });
    onTestFinished(() => app.close());
    const api = new Api(await app.listen(), ann.token);
    await runJob(app, 'apply-plans');
    expect((await trackedBy(api)).map(({ effectiveRefreshHours }) => effectiveRefreshHours)).toEqual(
      Array(5).fill(2),
    );

    const names = namesOf('unlimited', 5);
    const results = [
      await track(api, { names, refreshHours: 1 }),
      await trackPages(api, names[0], ['/a', '/b']),
      ...(await Promise.all(names.map((name) => requestScan(api, name)))),
    ];
    expect(results.flatMap(codesOf)).toEqual([]);
    await app.core.quotas.takeExportRows({ id: ann.userId }, 1e9);
    expect(await usageOf(api)).toMatchObject({
      trackedDomains: { used: 10, limit: null },
      scans: { left: null },
      exportRows: { left: null },
    });
    expect(await ask(api, '{ plans { id } }')).toEqual([]);
    expect([await checkout(api, 'pro'), await portal(api)].flatMap(codesOf)).toEqual([
      'NOT_CONFIGURED',
      'NOT_CONFIGURED',
    ]);
    expect(await stripe.deliver(`${api.url}/webhooks/stripe`, {})).toBe(404);
  });
});
