import { Readable } from 'node:stream';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { importBusinesses } from '../../src/core/businesses/import.ts';
import { openIncidents } from '../../src/datasources/tables/alerts.ts';
import { auditFigures, statusSpans } from '../../src/datasources/tables/history.ts';
import { TABLES } from '../../src/datasources/tables/index.ts';
import { Versions } from '../../src/model/clock.ts';
import { type Handler, page, routes, send } from '../../testnet/handlers.ts';
import { addWebhook, ask, deliveriesOf } from '../support/alerts.ts';
import { type Api, useApi } from '../support/api.ts';
import { commitAudit } from '../support/audits.ts';
import { discover, exported, exportedNames, listing, mutate, smallPlanSettings } from '../support/lists.ts';
import { runJob } from '../support/run-job.ts';
import { onEachStore } from '../support/stores.ts';

const PROGRESS = 'id state total succeeded failed skipped remaining stopReason';
const FORBIDDEN = [{ code: 'FORBIDDEN' }];

async function changeList(api: Api, name: 'suppressionAdd' | 'suppressionRemove', names: string[]) {
  const query = `mutation($names: [String!]!) { ${name}(names: $names) { names userErrors { code field } } }`;
  return (await api.post(query, { names })).data[name];
}

const start = (api: Api, namePrefix: string, more = {}) =>
  mutate(
    api,
    'shortlistScanStart',
    'ShortlistInput',
    { filter: { namePrefix }, scanners: ['dns'], limit: 100, ...more },
    `shortlistScan { ${PROGRESS} }`,
  );
const progress = async (api: Api, id: string) =>
  (await api.post(`{ shortlistScan(id: "${id}") { ${PROGRESS} } }`)).data.shortlistScan;
const cancel = async (api: Api, id: string) =>
  (
    await api.post(
      `mutation { shortlistScanCancel(id: "${id}") { shortlistScan { state } userErrors { code } } }`,
    )
  ).data.shortlistScanCancel;
const erase = (api: Api, input: object, name = 'erasureCreate') =>
  mutate(api, name, 'ErasureInput', input, 'erasure { kind domain state }');

onEachStore('lists', (kind) => {
  // A shortlist's window is half of this.
  const world = useApi({ ...smallPlanSettings(), BLUEFROG_CONCURRENCY: '4' }, kind);

  async function sites(prefix: string, count: number) {
    const names = Array.from({ length: count }, (_, index) => `${prefix}${index}.test`);
    for (const name of names) world.net.add({ name, handler: page(name) });
    await discover(world.app, ...names);
    return names;
  }

  async function queued(names: string[]) {
    const requests = await Promise.all(names.map((name) => world.app.runner.pendingRequests(name)));
    return names.flatMap((name, index) => requests[index]!.map(() => name));
  }

  /** Runs the job, and the scans that it queues, until no shortlist is open. */
  async function finish(names: string[]) {
    let isOver = false;
    const job = runJob(world.app, 'scan-shortlists').finally(() => (isOver = true));
    await expect
      .poll(async () => {
        for (const name of await queued(names)) await world.app.runner.attendTo(name);
        return isOver;
      })
      .toBe(true);
    expect((await job).lastError).toBeNull();
  }

  /** The tables that hold the text anywhere. */
  async function tablesWith(text: string) {
    const holds = async (table: (typeof TABLES)[number]) => {
      const { rows } = await world.app.store.scan(table, { limit: 5000 });
      return rows.some((row) => JSON.stringify(row).toLowerCase().includes(text)) ? [table.name] : [];
    };
    return (await Promise.all(TABLES.map(holds))).flat();
  }

  test("a suppressed domain leaves its user's searches and exports, and nobody else's", async () => {
    const names = await sites('opt', 3);
    await world.app.core.listings.save('IMPORT', [listing('Optiker', 'https://opt0.test/')]);
    const [user, other] = await Promise.all([world.admin.newMember(), world.admin.newMember()]);
    const count = async (api: Api) =>
      (await api.post('{ domainCount(filter: { namePrefix: "opt" }) { value } }')).data.domainCount.value;
    const firms = (api: Api) => exported(api, { kind: 'BUSINESSES', businessFilter: { words: 'Optiker' } });

    expect(
      await changeList(user, 'suppressionAdd', ['https://WWW.opt0.test/a', 'not a name', 'opt1.test']),
    ).toEqual({
      names: ['opt0.test', 'opt1.test'],
      userErrors: [{ code: 'INVALID', field: ['names', '1'] }],
    });
    expect([await count(user), await count(other)]).toEqual([1, 3]);
    expect([await exportedNames(user, 'opt'), await exportedNames(other, 'opt')]).toEqual([
      ['opt2.test'],
      names,
    ]);
    expect([(await firms(user)).length, (await firms(other)).length]).toEqual([0, 1]);

    expect(await changeList(user, 'suppressionRemove', ['opt1.test', 'opt2.test'])).toMatchObject({
      names: ['opt1.test'],
      userErrors: [{ code: 'NOT_FOUND' }],
    });
    expect((await user.post('{ suppressions { nodes { name } } }')).data.suppressions.nodes).toEqual([
      { name: 'opt0.test' },
    ]);
    await world.app.core.suppressions.deleteAllOf(user.userId);
    expect(await count(user)).toBe(3);
  });

  test("read-only and groups' keys change nothing, and members erase nothing", async () => {
    await sites('keys', 1);
    for (const api of [
      await world.admin.withKey({ readOnly: true }),
      await world.admin.withKey({ group: 'Acme' }),
    ]) {
      expect((await changeList(api, 'suppressionAdd', ['keys0.test'])).userErrors).toMatchObject(FORBIDDEN);
      expect((await start(api, 'keys')).userErrors).toMatchObject(FORBIDDEN);
      expect((await erase(api, { domain: 'keys0.test' })).userErrors).toMatchObject(FORBIDDEN);
    }
    const member = await world.admin.newMember();
    expect((await erase(member, { domain: 'keys0.test' })).userErrors).toMatchObject(FORBIDDEN);
    expect((await member.post('{ erasures { nodes { domain } } }')).errors).toMatchObject([
      { extensions: FORBIDDEN[0] },
    ]);
    expect(await exportedNames(world.admin, 'keys')).toEqual(['keys0.test']);
  });

  describe('a shortlist', () => {
    test('is estimated, and scans its matches up to the limit, without those suppressed meanwhile', async () => {
      const names = await sites('short', 5);
      const user = await world.admin.newMember();
      const { data } = await user.post(
        '{ shortlistEstimate(input: { filter: { namePrefix: "short" }, scanners: ["dns"], limit: 4 }) { domains seconds scansLeft } }',
      );
      expect(data.shortlistEstimate).toEqual({ domains: 4, seconds: 10, scansLeft: null });
      const { shortlistScan } = await start(user, 'short');
      expect(shortlistScan).toMatchObject({ state: 'QUEUED', total: 5, remaining: 5 });
      await changeList(user, 'suppressionAdd', [names[3]!]);
      await finish(names);
      expect(await progress(user, shortlistScan.id)).toMatchObject({
        state: 'FINISHED',
        succeeded: 4,
        skipped: 1,
        remaining: 0,
      });
      const found = await Promise.all(names.map(async (name) => (await world.facts(name)).dns_name_exists));
      expect(found).toEqual([true, true, true, null, true]);
      expect(await progress(world.admin, shortlistScan.id)).toBeNull();

      await world.app.core.shortlists.deleteAllOf(user.userId);
      await expect.poll(() => tablesWith(shortlistScan.id.slice(0, -6))).toEqual([]);
    });

    test("queues one window for each user, repeats nothing after a crash, and is withdrawn by its user's cancel", async () => {
      const [mine, theirs] = await Promise.all([sites('mine', 6), sites('theirs', 3)]);
      const [user, other] = await Promise.all([world.admin.newMember(), world.admin.newMember()]);
      // Its runner never starts, so what it queues stays queued.
      const idle = await world.openApp();
      onTestFinished(() => idle.close());
      const { feeder } = idle.core.shortlists;
      const ids = [
        await start(user, 'mine', { limit: 5 }),
        await start(user, 'theirs'),
        await start(other, 'theirs'),
      ].map(({ shortlistScan }) => shortlistScan.id);
      vi.spyOn(idle.runner, 'request').mockRejectedValueOnce(new Error('crash'));
      await expect(feeder.step()).rejects.toThrow('crash');
      await expect.poll(() => queued(mine)).toHaveLength(1);
      expect([await feeder.step(), await feeder.step()]).toEqual([3, 0]);
      expect([(await queued(mine)).length, (await queued(theirs)).length]).toEqual([2, 2]);
      expect(await progress(user, ids[0])).toMatchObject({ state: 'RUNNING', total: 5 });

      expect((await cancel(other, ids[0])).userErrors).toEqual([{ code: 'NOT_FOUND' }]);
      expect((await cancel(user, ids[0])).shortlistScan).toEqual({ state: 'CANCELLED' });
      expect(await queued(mine)).toEqual([]);
      await Promise.all([cancel(user, ids[1]), cancel(other, ids[2])]);
      await feeder.step();
      expect([await feeder.step(), await queued([...mine, ...theirs])]).toEqual([null, []]);
    });

    test('stays within the plan, even when other scans use it up meanwhile', async () => {
      const names = await sites('plan', 4);
      const user = await world.admin.newMember();
      await world.app.core.plans.set(FIRST_ADMIN, { userId: user.userId, plan: 'small' });
      expect((await start(user, 'plan')).userErrors).toMatchObject([
        { code: 'LIMIT_EXCEEDED', field: ['input', 'limit'] },
      ]);
      const { shortlistScan } = await start(user, 'plan', { limit: 3 });
      await world.app.core.quotas.takeScans({ id: user.userId }, 2);
      await finish(names);
      expect(await progress(user, shortlistScan.id)).toMatchObject({
        ...{ state: 'STOPPED', succeeded: 1, remaining: 2 },
        stopReason: expect.stringContaining('allows 3 scans a day'),
      });
    });

    test.for([
      [{ scanners: ['dsn'] }, 'INVALID'],
      [{ scanners: [] }, 'INVALID'],
      [{ scanners: ['lighthouse'] }, 'NOT_CONFIGURED'],
      [{ limit: 100_001 }, 'INVALID'],
      [{}, 'NOT_FOUND'],
    ] as const)('refuses %j', async ([more, code]) => {
      expect(await start(world.admin, 'nothing', more)).toMatchObject({
        shortlistScan: null,
        userErrors: [{ code }],
      });
    });
  });

  describe('an erasure', () => {
    const contacts = (...emails: string[]) =>
      routes({
        '/': page(
          `Write to ${emails[0]}`,
          emails.map((email) => `<a href="mailto:${email}">Write</a>`).join(' '),
        ),
      });

    async function audit(target: string, report: string) {
      const name = `${target}/report.json`;
      await world.app.store.blobs.put(name, Buffer.from(report));
      const key = { target, scanner: 'lighthouse', year: 2026, at: new Date() };
      await world.app.store.patch(
        auditFigures,
        key,
        { files: [name] },
        { version: new Versions(world.clock).next() },
      );
      return async () => Buffer.from((await world.app.store.blobs.get(name)) ?? 'gone').toString();
    }

    /** Opens an incident on each domain that the user tracks. The message about the last waits for a retry. */
    async function alertOn(user: Api, domains: string[]) {
      const { evaluator, outbox } = world.app.core.alerts;
      let hook;
      for (const domain of domains) {
        if (domain === domains.at(-1)) hook = await addWebhook(user, world.net, 'hooks.test');
        await mutate(
          user,
          'alertRuleSet',
          'AlertRuleInput',
          { kind: 'SCORE_BELOW', threshold: 50, domain },
          '',
        );
        for (const score of [40, 41]) {
          await commitAudit(world, domain, score);
          await evaluator.attend(domain);
          world.clock.advance({ seconds: 1 });
        }
      }
      hook.answer = send(500, 'Busy');
      const attempt = () => {
        world.clock.advance({ seconds: 30 });
        return outbox.attend(`${hook.id} ${user.userId}`, new AbortController().signal);
      };
      await attempt();
      expect(hook.told()).toEqual([[`OPENED ${domains.at(-1)}`]]);
      return { hook, attempt };
    }

    test("takes a domain's alerts, open incidents and rules, and holds up no channel", async () => {
      const { app, admin } = world;
      const user = await admin.newMember();
      const names = ['watched.test', 'alerted.test'];
      await mutate(user, 'domainTrack', 'DomainTrackInput', { names }, '');
      const { hook, attempt } = await alertOn(user, names);
      const span = { domain: 'alerted.test', year: 2026, started_at: new Date() };
      await app.store.patch(statusSpans, span, { status: 'UP' }, { version: 1 });
      expect(await tablesWith('alerted.test')).toEqual(
        expect.arrayContaining([
          ...['status_spans', 'incidents', 'alert_feed', 'alert_feed_heads'],
          ...['alert_marks', 'alert_scopes', 'alert_watches'],
        ]),
      );

      await erase(admin, { domain: 'alerted.test' });
      expect((await runJob(app, 'erase')).lastError).toBeNull();
      await expect.poll(() => tablesWith('alerted.test')).toEqual(['erasures']);
      const spared = { nodes: [{ domainName: 'watched.test' }] };
      const left = '{ alerts { nodes { domainName } } incidents { nodes { domainName } } }';
      expect(await ask(user, left)).toEqual({ alerts: spared, incidents: spared });
      expect(await app.store.countPartition(openIncidents, { uid: user.userId })).toBe(1);
      await attempt();
      expect(hook.posts).toHaveLength(1);
      expect(await deliveriesOf(user)).toMatchObject([{ state: 'FAILED' }]);
      await erase(admin, { domain: 'alerted.test' }, 'erasureLift');
    });

    test('removes a domain and an address from every table and report, and nothing brings them back', async () => {
      const { app, admin } = world;
      const user = await admin.newMember();
      const track = (...names: string[]) => mutate(user, 'domainTrack', 'DomainTrackInput', { names }, '');
      const [held, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
      const holding: Handler = (request, response) => {
        held.resolve();
        void released.promise.then(() => page('Late')(request, response));
      };
      world.net.add({ name: 'wiped.test', handler: contacts('boss@mail.test') });
      world.net.add({ name: 'late.wiped.test', handler: holding });
      world.net.add({ name: 'firm.test', handler: contacts('Anna@mail.test', 'jo.anna@mail.test') });
      world.net.add({ name: 'solo.test', handler: contacts('anna@mail.test') });
      for (const [name, scanner] of [
        ['wiped.test', 'site'],
        ['firm.test', 'emails'],
        ['solo.test', 'site'],
      ] as const)
        expect((await world.scan(name, scanner)).step).toMatchObject({ outcome: 'OK', reason: null });
      await track('wiped.test', 'app.wiped.test');
      const pages =
        'mutation { pageTrack(input: { domain: "wiped.test", urls: ["https://wiped.test/a"] }) { userErrors { code } } }';
      expect((await user.post(pages)).data.pageTrack.userErrors).toEqual([]);
      await app.core.listings.save('IMPORT', [listing('Wischer', 'https://www.wiped.test/')]);
      await app.core.toolResults.add(FIRST_ADMIN, [
        { url: 'https://wiped.test/', tool: 'axe', data: { a: 1 } },
      ]);
      const reports = [await audit('wiped.test', '{}'), await audit('firm.test', '["anna@mail.test"]')];
      await app.core.scans.request(FIRST_ADMIN, 'late.wiped.test', ['probe']);
      await app.runner.attendTo('late.wiped.test');
      await held.promise;
      expect(await tablesWith('wiped.test')).toEqual(
        expect.arrayContaining(['tracked_domains', 'dns_records', 'businesses']),
      );
      const addresses = async () =>
        (await exported(admin, { kind: 'EMAILS', filter: { namePrefix: 'firm' } })).map(({ email }) => email);
      expect(await addresses()).toHaveLength(2);

      expect((await erase(admin, { domain: 'https://www.wiped.test/' })).erasure).toEqual({
        kind: 'DOMAIN',
        domain: 'wiped.test',
        state: 'WAITING',
      });
      expect((await erase(admin, { email: 'mailto:ANNA@mail.test' })).erasure).toMatchObject({
        kind: 'EMAIL',
        domain: null,
      });
      expect(await addresses()).toEqual(['jo.anna@mail.test']);
      expect([await exportedNames(user, 'wiped'), await exportedNames(user, 'app.')]).toEqual([[], []]);
      expect((await runJob(app, 'erase')).lastError).toBeNull();
      expect((await admin.post('{ erasures { nodes { state } } }')).data.erasures.nodes).toEqual([
        { state: 'REMOVED' },
        { state: 'REMOVED' },
      ]);
      expect(await Promise.all(reports.map((read) => read()))).toEqual(['gone', '["[erased]"]']);
      const withEmail = await exported(admin, { filter: { hasEmail: true }, columns: ['domain', 'title'] });
      expect(withEmail).toEqual([{ domain: 'firm.test', title: 'Write to [erased]' }]);

      released.resolve();
      expect((await track('wiped.test', 'new.wiped.test')).userErrors).toMatchObject([
        ...FORBIDDEN,
        ...FORBIDDEN,
      ]);
      await expect(app.core.scans.request(FIRST_ADMIN, 'wiped.test', ['dns'])).rejects.toThrow(
        'erased by an admin',
      );
      expect(
        (await app.core.discovery.admit('certstream', [{ host: '*.x.wiped.test' }])).refused,
      ).toMatchObject([{ reason: 'erased' }]);
      const bytes = Readable.from([Buffer.from('name,address,website\nWischer,Köln,wiped.test\n')]);
      expect(await Array.fromAsync(importBusinesses(app.core.listings, { bytes }, null))).toMatchObject([
        { added: 0, rejects: [{ line: 2 }] },
      ]);
      const results = [
        { url: 'https://wiped.test/', tool: 'axe', data: { a: 1 } },
        { url: 'https://firm.test/', tool: 'axe', data: { by: 'anna@mail.test' } },
      ];
      expect((await app.core.toolResults.add(FIRST_ADMIN, results)).refusals).toMatchObject(FORBIDDEN);
      expect(await (await audit('wiped.test', '{}'))()).toBe('gone');
      expect((await world.scan('firm.test', 'emails')).facts.emails).toEqual(['jo.anna@mail.test']);
      await app.runner.stop(60_000);
      // An emptied row keeps its key for a second.
      await expect.poll(() => tablesWith('wiped.test')).toEqual(['erasures']);
      expect([await tablesWith('wischer'), await tablesWith('"anna@'), await tablesWith(' anna@')]).toEqual([
        [],
        [],
        [],
      ]);
    });

    test('spares neighbours, and can be lifted', async () => {
      await discover(world.app, 'lift.test');
      await erase(world.admin, { domain: 'lift.test' });
      await erase(world.admin, { domain: 'github.io' });
      const { admitted } = await discover(world.app, 'lift.test', 'uplift.test', 'anna.github.io');
      expect(admitted).toEqual(['uplift.test', 'anna.github.io']);
      await erase(world.admin, { domain: 'lift.test' }, 'erasureLift');
      await discover(world.app, 'lift.test');
      expect(await exportedNames(world.admin, 'lift')).toEqual(['lift.test']);
      expect((await erase(world.admin, { domain: 'lift.test' }, 'erasureLift')).userErrors).toMatchObject([
        { code: 'NOT_FOUND' },
      ]);
      expect((await erase(world.admin, {})).userErrors).toMatchObject([{ code: 'INVALID' }]);
    });
  });
});
