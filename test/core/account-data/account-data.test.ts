import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { monthlyKey } from '../../../src/core/alerts/monthly.ts';
import { getRow, updateRow } from '../../../src/datasources/store/rows.ts';
import * as alerts from '../../../src/datasources/tables/alerts.ts';
import { TABLES } from '../../../src/datasources/tables/index.ts';
import { stripeCustomers, userPlans } from '../../../src/datasources/tables/plans.ts';
import { domainChanges } from '../../../src/datasources/tables/results.ts';
import { userDomainPrefs } from '../../../src/datasources/tables/profiles.ts';
import { domainWork } from '../../../src/datasources/tables/work.ts';
import { pageId } from '../../../src/model/target.ts';
import { timeCode } from '../../../src/model/timed-id.ts';
import { htmlDocument, send } from '../../../testnet/handlers.ts';
import { IssuerServer } from '../../../testnet/issuer.ts';
import { Api, useApi } from '../../support/api.ts';
import { commitAudit } from '../../support/audits.ts';
import { onEachStore } from '../../support/stores.ts';

const issuer = await IssuerServer.start();
afterAll(() => issuer.close());

const EMAIL = 'leaver@agency.test';
const PROFILE = {
  firstName: 'Léa',
  phone: '+33 1 23 45 67 89',
  timezone: 'Europe/Paris',
  avatarUrl: 'https://img.test/a.png',
};
const SETTINGS = [
  { name: 'constructor', value: '"x"' },
  { name: 'theme', value: 'dark' },
];
const [PAGE, FORMER_PAGE] = ['https://shared.test/pricing', 'https://shared.test/old'];

/** Accounts and their deletion see to these themselves. */
const ACCOUNT_TABLES = ['account_deletions', 'billing_info', 'user_profiles', 'users'];
const USER_TABLES = TABLES.filter(({ types }) => 'uid' in types);
/** Only a keeper can empty these, so `bringData` must put a row in each. */
const KEEPERS_TABLES = USER_TABLES.filter(
  ({ partitionKey, clusteringKey }) =>
    Object.keys(partitionKey).join() !== 'uid' && !('uid' in clusteringKey),
);
const HOOK_PATH = 'hook-token';

onEachStore("a user's data", (kind) => {
  const world = useApi(issuer.environment, kind);
  let user, key, neighbour, uid, reports, link;
  const secrets = [HOOK_PATH];

  const signIn = async () =>
    new Api(
      world.admin.url,
      await issuer.sign({ sub: 'leaver', email: EMAIL, email_verified: true }, world.clock.now()),
    );
  const codeOf = async (api) => (await api.post('{ viewer { id } }')).errors?.[0].extensions.code ?? 'OK';

  async function mutate(api, call, fields = '', errors = []) {
    const reply = await api.post(`mutation { done: ${call} { ${fields} userErrors { code } } }`);
    expect(reply.errors, call).toBeUndefined();
    expect(
      reply.data.done.userErrors.map(({ code }) => code),
      call,
    ).toEqual(errors);
    return reply.data.done;
  }

  async function rowsWith(text) {
    const found = {};
    for (const table of TABLES) {
      const rows = [];
      for (let cursor; cursor !== null;) {
        const page = await world.app.store.scan(table, { limit: 5000, cursor });
        rows.push(...page.rows.filter((row) => JSON.stringify(row).includes(text)));
        ({ cursor } = page);
      }
      if (rows.length > 0) found[table.name] = rows;
    }
    return found;
  }

  async function runJob() {
    world.clock.advance({ seconds: 61 });
    await world.app.jobs.attendTo('delete-accounts');
  }

  async function bringData(api, id, hours) {
    await mutate(
      api,
      `domainTrack(input: {names: ["shared.test", "app.shared.test"], refreshHours: ${hours}})`,
    );
    await mutate(api, `pageTrack(input: {domain: "shared.test", urls: ["${PAGE}", "${FORMER_PAGE}"]})`);
    await mutate(api, 'expectedTagIdsSet(domain: "untracked.test", tagIds: ["G-AB12CD34EF"])');
    await mutate(
      api,
      'toolResultsAdd(results: [{url: "https://shared.test/", tool: "axe", data: {errors: 3}}])',
    );
    const { ownership } = await mutate(
      api,
      'ownershipRequest(domain: "shared.test")',
      'ownership { recordName recordValue }',
    );
    const { recordName: name, recordValue: data } = ownership;
    world.net.dns.set(name, [{ name, type: 'TXT', ttl: 1, data }]);
    await mutate(api, 'ownershipVerify(domain: "shared.test")');
    const files = [
      await commitAudit(world, pageId(PAGE, id), 80),
      await commitAudit(world, pageId(FORMER_PAGE, id), 70),
    ];
    const since = new Date(world.clock.now());
    const change = {
      domain: pageId(PAGE, id),
      year: since.getUTCFullYear(),
      detected_at: since,
      id: 'change',
    };
    await world.app.store.patch(
      domainChanges,
      change,
      { kind: 'lighthouse-score' },
      { version: Date.now() * 1000 },
    );
    await mutate(api, `pageUntrack(urls: ["${FORMER_PAGE}"])`);
    await mutate(api, 'scanRequest(input: {domain: "waiting.shared.test", scanners: ["dns"]})');
    await mutate(api, 'alertRuleSet(input: {kind: DOWN})');
    const { secret } = await mutate(
      api,
      `alertChannelCreate(input: {kind: WEBHOOK, name: "Hook", destination: "https://chat.test/${HOOK_PATH}"})`,
      'secret',
    );
    secrets.push(secret);
    await mutate(api, 'suppressionAdd(names: ["customer.test"])');
    await mutate(api, 'exportCreate(input: {kind: DOMAINS})');
    await mutate(
      api,
      'shortlistScanStart(input: {filter: {namePrefix: "shared"}, scanners: ["dns"], limit: 1})',
    );
    await bringAlerts(id);
    await world.app.store.patch(stripeCustomers, { customer: `cus_${hours}` }, { uid: id }, { version: 1 });
    await updateRow(world.app.store, userPlans, { uid: id }, () => ({ stripe_customer: `cus_${hours}` }));
    return files;
  }

  async function bringAlerts(uid) {
    const { store, core } = world.app;
    const [startedAt, version] = [new Date(world.clock.now()), world.clock.now() * 1000];
    const id = `${timeCode(world.clock.now())}0`;
    await core.incidents.write(
      uid,
      { id, kind: 'DOWN', domainName: 'shared.test', startedAt, resolvedAt: null },
      version,
    );
    await store.patch(alerts.alertFeed, monthlyKey(uid, id), { alert: { id } }, { version });
    await store.patch(alerts.alertDeliveries, monthlyKey(uid, id), { delivery: { id } }, { version });
    await updateRow(store, alerts.alertFeedHeads, { uid }, () => ({ position: id }));
    await updateRow(store, alerts.alertWatches, { target: 'formerly.test', uid }, () => ({}));
    await store.patch(alerts.alertWatchedTargets, { uid, target: 'formerly.test' }, {}, { version });
    await core.alerts.outbox.wakeAllOf(uid);
  }

  beforeAll(async () => {
    world.net.add({ name: 'scanned.test', handler: send(200, htmlDocument('Scanned')) });
    user = await signIn();
    uid = (await user.post('{ viewer { id } }')).data.viewer.id;
    [key, neighbour] = [await user.withKey(), await world.admin.newMember()];
    reports = { own: await bringData(user, uid, 2), other: await bringData(neighbour, neighbour.userId, 48) };
  });

  test('every table with a uid belongs to a kind of data in account-data.ts', () => {
    const covered = [...ACCOUNT_TABLES, ...world.app.core.accountDeletion.tables.map(({ name }) => name)];
    expect(USER_TABLES.map(({ name }) => name).filter((name) => !covered.includes(name))).toEqual([]);
  });

  test('every column of the profile and billing is kept, and tests are the latest finished ones', async () => {
    await user.post('mutation ($input: ProfileInput!) { profileUpdate(input: $input) { __typename } }', {
      input: { ...PROFILE, settings: SETTINGS },
    });
    await mutate(user, 'profileUpdate(input: {lastName: "Roux"})');
    await mutate(user, 'billingUpdate(input: {country: "France", vatId: "fr 40 303265045"})');
    let latest;
    for (let round = 0; round < 2; round++) {
      latest = (
        await mutate(user, 'scanRequest(input: {domain: "scanned.test", scanners: ["dns"]})', 'scan { id }')
      ).scan;
      await world.app.runner.attendTo('scanned.test');
      const read = async () => (await user.post(`{ scan(id: "${latest.id}") { finishedAt } }`)).data.scan;
      await expect.poll(read).toEqual({ finishedAt: expect.any(String) });
    }
    await world.app.runner.stop(0);
    await mutate(user, 'scanRequest(input: {domain: "later.test", scanners: ["dns"]})');
    const { data } = await user.post(`{ viewer {
      profile { ${Object.keys(PROFILE)} settings { name value } domains tests { scanner outcome scan { id domain { name } } } }
      billing { country vatId } } }`);
    expect(data.viewer).toEqual({
      profile: {
        ...PROFILE,
        settings: SETTINGS,
        domains: ['app.shared.test', 'shared.test'],
        tests: [{ scanner: 'dns', outcome: 'OK', scan: { ...latest, domain: { name: 'scanned.test' } } }],
      },
      billing: { country: 'FR', vatId: 'FR40303265045' },
    });
  });

  test("the export has all of it, but no secret and nothing of another's", async () => {
    link = (await mutate(key, 'accountExport', 'url')).url;
    const text = await (await fetch(link)).text();
    const file = JSON.parse(text);
    expect(file).toMatchObject({
      account: { id: uid, firstEmail: EMAIL },
      profile: PROFILE,
      billing: { country: 'FR' },
      apiKeys: [{ id: key.keyId }],
      trackedDomains: [{ name: 'app.shared.test' }, { name: 'shared.test', refreshHours: 2 }],
      expectedTags: [{ domain: 'untracked.test', tagIds: ['G-AB12CD34EF'] }],
      ownership: [{ domain: 'shared.test', state: 'VERIFIED' }],
      subdomains: [{ name: 'app.shared.test' }, { name: 'waiting.shared.test' }],
      toolResults: [{ tool: 'axe' }],
      alerts: [
        { scope: { rules: [{ kind: 'DOWN' }] } },
        { channel: { name: 'Hook', destination: 'https://chat.test' } },
        { incident: { kind: 'DOWN' } },
        { kind: 'alert' },
        { kind: 'delivery' },
      ],
      suppressions: [{ name: 'customer.test' }],
      exportLinks: [{ kind: 'DOMAINS' }],
      shortlistScans: [{ total: 1 }],
      pages: [
        { kind: 'page', url: FORMER_PAGE, facts: { is_tracked: false }, checks: [{ outcome: 'OK' }] },
        { kind: 'audit', facts: { mobile_performance_score: 70 } },
        { kind: 'page', url: PAGE },
        { kind: 'change' },
        { kind: 'audit' },
      ],
    });
    expect(file.scans).toHaveLength(4);
    expect(await (await fetch(file.pages.at(-1).files[0])).text()).toBe('<p>Scored 80');
    const own = await rowsWith(uid);
    for (const hidden of [
      own.user_api_keys[0].token_hash,
      own.ownership_tokens[0].secret.slice(16),
      neighbour.userId,
      ...secrets,
    ])
      expect(text).not.toContain(hidden);
    expect((await fetch(link.replace(uid, neighbour.userId))).status).toBe(403);
  });

  test('deletion needs the id, and only an admin deletes another', async () => {
    await mutate(user, 'accountDelete(input: {confirm: "yes"})', '', ['INVALID']);
    await mutate(neighbour, `accountDelete(input: {userId: "${uid}", confirm: "${uid}"})`, '', ['FORBIDDEN']);
    await mutate(world.admin, 'accountDelete(input: {confirm: "admin"})', '', ['FORBIDDEN']);
    await mutate(world.admin, `accountDelete(input: {confirm: "${uid}"})`, '', ['FORBIDDEN']);
    expect(await codeOf(user)).toBe('OK');
  });

  test('deletion locks at once, waits for an audit, outlives faults, and leaves the id in no table', async () => {
    const { store, core } = world.app;
    // As a crash while tracking leaves it.
    await store.patch(
      userDomainPrefs,
      { domain: 'half', tld: 'test', uid },
      { refresh_hours: 1 },
      { version: 1 },
    );
    const others = await rowsWith(neighbour.userId);
    expect(Object.keys(await rowsWith(uid))).toEqual(
      expect.arrayContaining([
        ...KEEPERS_TABLES.map(({ name }) => name),
        'alert_marks',
        'alert_watched_targets',
        'alert_watches',
        'audit_figures',
        'domain_search',
        'domain_work',
        'misc_tool_results',
        'ownership_proofs',
        'work_due',
      ]),
    );
    const until = new Date(world.clock.now() + 90_000);
    await updateRow(store, domainWork, { domain: pageId(PAGE, uid), lane: 'browser' }, (work) => ({
      ...work,
      lease: { owner: 'An audit', until, deadline: until },
    }));

    await mutate(user, `accountDelete(input: {confirm: "${uid}"})`);
    expect([await codeOf(user), await codeOf(key), (await fetch(link)).status]).toEqual([
      'TOKEN_REVOKED',
      'TOKEN_REVOKED',
      403,
    ]);

    await runJob();
    expect(await store.blobs.get(reports.own[0])).not.toBeNull();

    for (const [part, step] of [
      [store.blobs, 'delete'],
      [core.accounts, 'deleteAllOf'],
    ]) {
      const fault = vi.spyOn(part, step).mockRejectedValueOnce(new Error('The disk is gone'));
      await runJob();
      expect(fault).toHaveBeenCalled();
      fault.mockRestore();
      expect(await codeOf(await signIn())).toBe('TOKEN_REVOKED');
    }
    await runJob();

    expect(await rowsWith(uid)).toEqual({});
    await expect.poll(() => rowsWith(EMAIL), { interval: 300 }).toEqual({});
    expect(await Promise.all(reports.own.map((name) => store.blobs.get(name)))).toEqual([null, null]);
    expect(await store.blobs.get(reports.other[0])).not.toBeNull();
    const kept = await rowsWith(neighbour.userId);
    for (const table of Object.keys(others).filter((name) => !/work|open_shortlists|search/.test(name)))
      expect(kept[table], table).toEqual(others[table]);
    const { data } = await neighbour.post('{ domains { nodes { name } } }');
    expect(data.domains.nodes).toContainEqual({ name: 'app.shared.test' });
    expect(await getRow(store, domainWork, { domain: 'shared.test', lane: 'light' })).toMatchObject({
      refresh_hours: 48,
      sponsor: neighbour.userId,
    });
  });

  test('an older JWT does not bring the account back, and a new sign-in starts an empty one', async () => {
    expect(await codeOf(user)).toBe('TOKEN_REVOKED');
    expect(await rowsWith(uid)).toEqual({});
    const { data } = await (
      await signIn()
    ).post('{ viewer { id apiKeys { id } profile { firstName domains } } }');
    expect(data.viewer).toEqual({ id: uid, apiKeys: [], profile: { firstName: null, domains: [] } });
    expect([await codeOf(user), await codeOf(key), (await fetch(link)).status]).toEqual([
      'TOKEN_REVOKED',
      'TOKEN_REVOKED',
      403,
    ]);
  });

  test("an admin deletes another's account, named by its address", async () => {
    await mutate(world.admin, `accountDelete(input: {userId: "${EMAIL}", confirm: "${uid}"})`);
    await runJob();
    expect(await rowsWith(uid)).toEqual({});
    await mutate(world.admin, `userCreate(input: {email: "${EMAIL}"})`);
  });
});
