import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { marksBetween } from '../../src/core/alerts/marks.ts';
import { getRow } from '../../src/datasources/store/rows.ts';
import { userDomainPrefs } from '../../src/datasources/tables/profiles.ts';
import { MarkReader } from '../../src/jobs/alerts/mark-reader.ts';
import tags from '../../src/jobs/scanners/tags.ts';
import { HOUR_MS, Versions } from '../../src/model/clock.ts';
import { pageId } from '../../src/model/target.ts';
import { page, redirect, send } from '../../testnet/handlers.ts';
import { listen } from '../../testnet/loopback.ts';
import { MailServer } from '../../testnet/mail-server.ts';
import { zone } from '../../testnet/samples/kit/zone.ts';
import { FORBIDDEN_ADDRESS } from '../../testnet/testnet.ts';
import { WebhookReceiver } from '../../testnet/webhook-receiver.ts';
import { addWebhook, ask, attempt, deliveriesOf, mutate, NO_OUTSIDE_SERVICES } from '../support/alerts.ts';
import { useApi } from '../support/api.ts';
import { commitAudit, commitFacts } from '../support/audits.ts';
import { trackPages, update } from '../support/plans.ts';
import { runJob } from '../support/run-job.ts';
import { onEachStore } from '../support/stores.ts';

const mail = new MailServer();
await mail.start();
afterAll(() => mail.close());

const { signal } = new AbortController();
const BELOW_50 = { kind: 'SCORE_BELOW', threshold: 50 };

function useAlerts(kind = 'sqlite') {
  const world = useApi(
    { ...NO_OUTSIDE_SERVICES, BLUEFROG_ALERT_SMTP_URL: `smtp://127.0.0.1:${mail.port}` },
    kind,
  );
  const versions = new Versions(world.clock);
  const errors: string[] = [];
  let readers;
  const readerOf = (queue, attend) =>
    new MarkReader(
      {
        store: world.app.store,
        clock: world.clock,
        versions,
        signal,
        noteError: (error) => errors.push(error),
      },
      { queue, atOnce: 5, attend },
      world.clock.now() - HOUR_MS,
    );

  /** Lets time pass, and does what the two jobs would do. */
  async function pass(time = {}) {
    readers ??= [
      readerOf('targets', (subject) => world.app.core.alerts.evaluator.attend(subject)),
      readerOf('channels', (subject) => world.app.core.alerts.outbox.attend(subject, signal)),
    ];
    world.clock.advance(time);
    for (const reader of [readers[0], ...readers, readers[1]]) {
      await reader.read(false);
      await reader.whenIdle();
    }
    expect(errors).toEqual([]);
  }

  async function score(targets: string[], value: number) {
    for (const target of targets) await commitAudit(world, target, value);
    await pass();
  }

  return Object.assign(world, {
    pass,
    score,
    /** Two bad audits, and the wait for the message. */
    async sink(...targets: string[]) {
      await score(targets, 40);
      world.clock.advance({ seconds: 1 });
      await score(targets, 40);
      await pass({ seconds: 30 });
    },
    async member(names: string[], rule: object | null = BELOW_50) {
      const api = await world.admin.newMember();
      await mutate(api, 'domainTrack', { input: { names, group: 'Acme' } });
      if (rule) await mutate(api, 'alertRuleSet', { input: rule });
      return api;
    },
  });
}

async function feedOf(api) {
  const { alerts } = await ask(api, '{ alerts { nodes { event domainName url } } }');
  return alerts.nodes.map(({ event, domainName, url }) => `${event} ${url ?? domainName}`).reverse();
}

async function kindsOf(api) {
  const { alerts } = await ask(api, '{ alerts { nodes { event kind } } }');
  return alerts.nodes.map(({ event, kind }) => `${event} ${kind}`).reverse();
}

async function incidentsOf(api, filter = {}) {
  const operation =
    'query($filter: IncidentFilter) { incidents(filter: $filter) { nodes { id domainName ending } } }';
  return (await ask(api, operation, { filter })).incidents.nodes;
}

onEachStore('alerts', (kind) => {
  const world = useAlerts(kind);

  test('two processes raise each once and send them as one message, and a subscriber catches up', async () => {
    const names = ['a.test', 'b.test', 'c.test'];
    const api = await world.member(names);
    const hook = await addWebhook(api, world.net, 'once.test');
    const rival = await world.openApp();
    onTestFinished(() => rival.close());
    const inBoth = (task) => Promise.all([world.app, rival].map(({ core }) => task(core.alerts)));
    await world.score(names, 40);
    for (const name of names) await commitAudit(world, name, 41);
    await inBoth(({ evaluator }) => Promise.all(names.map((name) => evaluator.attend(name))));
    await world.pass();
    expect(hook.posts).toEqual([]);
    world.clock.advance({ seconds: 30 });
    await inBoth(({ outbox }) => outbox.attend(`${hook.id} ${api.userId}`, signal));
    await world.pass({ seconds: 600 });
    expect(hook.told()).toEqual([['OPENED a.test', 'OPENED b.test', 'OPENED c.test']]);
    const prefs = await getRow(world.app.store, userDomainPrefs, {
      domain: 'a',
      tld: 'test',
      uid: api.userId,
    });
    expect(prefs).toMatchObject({ refresh_hours: 24, last_notification: expect.any(Date) });

    const [newest, before] = (await ask(api, '{ alerts { nodes { id cursor } } }')).alerts.nodes;
    const live = api.subscribe(
      `subscription { alertRaised(after: "${before.cursor}") { id oldValue newValue incident { ending } } }`,
    );
    expect((await live.next()).value.data.alertRaised.id).toBe(newest.id);
    await world.score(['a.test'], 90);
    expect((await live.next()).value.data.alertRaised).toMatchObject({
      oldValue: '41',
      newValue: '90',
      incident: { ending: 'RECOVERED' },
    });
    expect(await incidentsOf(api, { isOpen: true })).toHaveLength(2);

    await mutate(api, 'domainUntrack', { names });
    const { alerts, incidents } = world.app.core;
    const keepers = [incidents, alerts.rules, alerts.feed, alerts.channels, alerts.deliveries];
    const counts = () =>
      Promise.all(keepers.map(async (keeper) => (await Array.fromAsync(keeper.allOf(api.userId))).length));
    expect(await counts()).toEqual([3, 1, 4, 1, 1]);
    await alerts.deleteAllOf(api.userId);
    await world.pass({ seconds: 60 });
    expect(await counts()).toEqual([0, 0, 0, 0, 0]);
  });

  test('a message is retried under its id, ahead of later ones, when the receiver says', async () => {
    const api = await world.member(['retry.test']);
    const hook = await addWebhook(api, world.net, 'flaky.test');
    hook.answer = send(503, 'Later', { 'retry-after': '3600' });
    await world.sink('retry.test');
    await world.score(['retry.test'], 90);
    await world.pass({ seconds: 1800 });
    expect(await deliveriesOf(api)).toMatchObject([
      { state: 'PENDING', attempts: 1, lastError: 'flaky.test answered with HTTP 503.' },
    ]);
    hook.answer = send(200, '');
    await world.pass({ seconds: 1800 });
    expect(hook.told()).toEqual([['OPENED retry.test'], ['OPENED retry.test'], ['RECOVERED retry.test']]);
    expect(hook.messages()[1]).toEqual(hook.messages()[0]);
  });
});

describe('alerts', () => {
  const world = useAlerts();

  test('a store that fails at any write loses no alert, and doubles none', async () => {
    const { store, core } = world.app;
    const api = await world.member(['crash.test']);
    const hook = await addWebhook(api, world.net, 'crash-hook.test');
    const expected = [];
    for (let failAt = 1, writes = Infinity; writes >= failAt - 1; failAt++) {
      await world.score(['crash.test'], 40);
      await commitAudit(world, 'crash.test', 40);
      writes = 0;
      const spies = ['patch', 'compareAndSet'].map((method) => {
        const write = store[method].bind(store);
        return vi
          .spyOn(store, method)
          .mockImplementation((...args) =>
            ++writes >= failAt ? Promise.reject(new Error('Away')) : write(...args),
          );
      });
      await core.alerts.evaluator.attend('crash.test').catch((error) => expect(error.message).toBe('Away'));
      for (const spy of spies) spy.mockRestore();
      await world.pass();
      await world.score(['crash.test'], 90);
      expected.push('OPENED crash.test', 'RECOVERED crash.test');
    }
    await world.pass({ seconds: 30 });
    await world.pass({ seconds: 30 });
    expect(expected.length).toBeGreaterThan(16);
    expect(await feedOf(api)).toEqual(expected);
    expect(hook.told().flat().sort()).toEqual(expected.toSorted());
  });

  test('a bad score is re-tested after a minute, and a failed or good re-test raises nothing', async () => {
    const api = await world.member(['blip.test']);
    await world.score(['blip.test'], 10);
    expect(await world.app.runner.pendingRequests('blip.test')).toEqual([]);
    await world.pass({ seconds: 60 });
    expect(await world.app.runner.pendingRequests('blip.test')).toMatchObject([{ scanners: ['lighthouse'] }]);
    await world.score(['blip.test'], null);
    await world.score(['blip.test'], 90);
    expect([await feedOf(api), await incidentsOf(api)]).toEqual([[], []]);
  });

  test('the narrowest rule wins, the preferred threshold counts, and a paused domain raises nothing', async () => {
    const names = ['group.test', 'own.test', 'off.test', 'preferred.test', 'paused.test'];
    const api = await world.member(names);
    await mutate(api, 'domainTrack', { input: { names: ['general.test'] } });
    const rules = [
      { group: 'Acme', threshold: 30 },
      { domain: 'https://www.Own.test/', threshold: 45 },
      { domain: 'off.test', isEnabled: false },
    ];
    for (const rule of rules) await mutate(api, 'alertRuleSet', { input: { ...BELOW_50, ...rule } });
    await update(api, { names: names.slice(2), thresholdScoreToNotify: 60 });
    await update(api, { names: ['paused.test'], isPaused: true });
    await trackPages(api, 'own.test', ['/cart']);
    await world.sink(...names, 'general.test', pageId('https://own.test/cart', api.userId));
    expect((await feedOf(api)).sort()).toEqual(
      ['general.test', 'https://own.test/cart', 'own.test', 'preferred.test'].map((name) => `OPENED ${name}`),
    );

    const listed = [];
    for (let after = null, more = true; more;) {
      const operation =
        'query($after: String) { alertRules(first: 1, after: $after) { nodes { id group domainName } pageInfo { endCursor hasNextPage } } }';
      const { nodes, pageInfo } = (await ask(api, operation, { after })).alertRules;
      listed.push(...nodes);
      [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
    }
    expect(listed.map(({ group, domainName }) => group ?? domainName)).toEqual([
      null,
      'off.test',
      'own.test',
      'Acme',
    ]);
    await mutate(api, 'alertRuleDelete', { id: listed[0].id });
    await world.pass();
    expect(await incidentsOf(api, { isOpen: false })).toMatchObject([
      { domainName: 'general.test', ending: 'WITHDRAWN' },
    ]);
    expect(await feedOf(api)).toHaveLength(4);
  });

  test('a pause, an untrack, a new group or a new threshold takes effect without another scan', async () => {
    const names = ['rests.test', 'leaves.test', 'moves.test', 'stays.test'];
    const api = await world.member(names, { ...BELOW_50, group: 'Acme' });
    for (const name of names) await trackPages(api, name, ['/a']);
    await world.sink(...names, ...names.map((name) => pageId(`https://${name}/a`, api.userId)));
    const open = async () => {
      await world.pass({ seconds: 1 });
      return (await incidentsOf(api, { isOpen: true })).length;
    };
    expect(await open()).toBe(8);
    await update(api, { names: ['rests.test'], isPaused: true });
    expect(await open()).toBe(6);
    await mutate(api, 'domainUntrack', { names: ['leaves.test'] });
    expect(await open()).toBe(4);
    await update(api, { names: ['moves.test'], group: 'Other' });
    expect(await open()).toBe(2);
    await ask(api, 'mutation { pageUntrack(urls: ["https://stays.test/a"]) { untrackedUrls } }');
    expect(await open()).toBe(1);
    await update(api, { names: ['stays.test'], thresholdScoreToNotify: 30 });
    expect(await open()).toBe(0);
    expect((await feedOf(api)).slice(8)).toEqual(['RECOVERED stays.test']);
  });

  test('a dropped score, a lost tag and a consent problem each alert once, and recover', async () => {
    const name = 'tagged.test';
    const api = await world.member([name], { kind: 'SCORE_DROP', threshold: 20 });
    for (const kind of ['TAG_LOST', 'CONSENT_PROBLEM'])
      await mutate(api, 'alertRuleSet', { input: { kind } });
    const tag = { vendor: 'ga4', tagId: 'G-1', untouched: 'SILENT', accepted: 'HITS', rejected: 'SILENT' };
    async function look(seen, doubt = null) {
      const found = seen.map((more) => ({ ...tag, usesConsentMode: false, pageViews: 1, ...more }));
      const own = { url: `https://${name}/`, failure: null, doubt, banner: 'OneTrust', tags: found };
      await commitFacts(world, name, tags, { tag_pages: [own] });
      await world.pass({ seconds: 1 });
    }
    await look([{}]);
    await look([], 'The page did not settle.');
    expect(await feedOf(api)).toEqual([]);
    for (const seen of [[], [], [{}], [{ rejected: 'HITS' }], [{ rejected: 'HITS' }], [{}]]) await look(seen);
    await world.score([name], 90);
    await world.sink(name);
    await world.score([name], 85);
    expect(await kindsOf(api)).toEqual(
      ['TAG_LOST', 'CONSENT_PROBLEM', 'SCORE_DROP'].flatMap((kind) => [
        `OPENED ${kind}`,
        `RECOVERED ${kind}`,
      ]),
    );
  });

  test('an erased domain leaves no incident open, and its unsent message holds up no other', async () => {
    const api = await world.member(['erased.test', 'kept.test']);
    const hook = await addWebhook(api, world.net, 'late.test');
    hook.answer = send(500, '');
    await world.sink('erased.test');
    await ask(world.admin, 'mutation { erasureCreate(input: { domain: "erased.test" }) { __typename } }');
    await runJob(world.app, 'erase');
    expect([await incidentsOf(api, { isOpen: true }), await feedOf(api)]).toEqual([[], []]);
    hook.answer = send(200, '');
    await world.sink('kept.test');
    await world.pass({ seconds: 1 });
    expect(hook.told().at(-1)).toEqual(['OPENED kept.test']);
  });

  test('a mute holds back what is still open at its end, and drops what is not', async () => {
    const api = await world.member(['lasting.test', 'passing.test']);
    const until = new Date(world.clock.now() + HOUR_MS).toISOString();
    await mutate(api, 'alertMuteSet', { input: { group: 'Acme', until } });
    await world.sink('lasting.test', 'passing.test');
    await world.score(['passing.test'], 90);
    expect([await feedOf(api), (await incidentsOf(api)).length]).toEqual([[], 2]);
    expect((await ask(api, '{ alertMutes { nodes { group until } } }')).alertMutes.nodes).toEqual([
      { group: 'Acme', until },
    ]);
    await world.pass({ hours: 1 });
    expect(await feedOf(api)).toEqual(['OPENED lasting.test']);
  });

  test('mail and chat carry the alert, and a group channel only its own', async () => {
    const api = await world.member(['mailed.test']);
    const chat = new WebhookReceiver(world.net, 'chat.test');
    const other = await addWebhook(api, world.net, 'other-client.test', { group: 'Other' });
    for (const [kind, destination] of [
      ['SLACK', chat.url],
      ['EMAIL', 'ops@agency.test'],
    ])
      await mutate(api, 'alertChannelCreate', { input: { kind, name: kind, destination } });
    await world.sink('mailed.test');
    const line = 'Alert for mailed.test: The mobile performance score is 40, below 50.';
    expect(chat.posts.map(({ body }) => JSON.parse(body))).toMatchObject([{ text: line, mrkdwn: false }]);
    expect(mail.inbox).toEqual([
      { to: ['ops@agency.test'], raw: expect.stringContaining(`\r\n\r\n${line}`) },
    ]);
    expect((await deliveriesOf(api)).filter(({ id }) => mail.inbox[0].raw.includes(`<${id}@`))).toHaveLength(
      1,
    );
    expect(other.posts).toEqual([]);
    expect(JSON.stringify(await ask(api, '{ alertChannels { destination } }'))).not.toContain('T0P5ECRET');
  });

  test('a mail password goes only over TLS that verifies', async () => {
    const api = await world.admin.newMember();
    const input = { kind: 'EMAIL', name: 'Mail', destination: 'ops@agency.test' };
    const { channel } = await mutate(api, 'alertChannelCreate', { input });
    world.net.add({ name: 'smtp.test', handler: page('Mail') });
    const passwords = [];
    async function sendBy(scheme, signer, options = {}) {
      const server = new SMTPServer({
        ...(await world.net.authority.issue({ names: ['smtp.test'], signer })),
        ...{ secure: scheme === 'smtps', disableReverseLookup: true, allowInsecureAuth: true, ...options },
        onAuth: ({ password }, _, done) => done(null, { user: passwords.push(password) }),
        onData: (stream, _, done) => text(stream).then(() => done()),
      }).on('error', () => {});
      const listener = await listen(server.server);
      const app = await world.openApp({
        BLUEFROG_ALERT_SMTP_URL: `${scheme}://frog:p%40ss@smtp.test:${listener.port}`,
      });
      const { state } = await app.core.alerts.channels.test({ id: api.userId, group: null }, channel.id);
      await Promise.all([app.close(), listener.close()]);
      return state;
    }
    expect([
      await sendBy('smtp', 'self'),
      await sendBy('smtp', 'trusted', { disabledCommands: ['STARTTLS'] }),
    ]).toEqual(['FAILED', 'FAILED']);
    expect([await sendBy('smtp', 'trusted'), await sendBy('smtps', 'trusted')]).toEqual([
      'DELIVERED',
      'DELIVERED',
    ]);
    expect(passwords).toEqual(['p@ss', 'p@ss']);
  });

  test('a test message is signed, follows no redirect, and reaches no address that is not public', async () => {
    const api = await world.admin.newMember();
    const hook = await addWebhook(api, world.net, 'tested.test');
    const testOf = async (id) => (await mutate(api, 'alertChannelTest', { id })).delivery;
    const { id } = await testOf(hook.id);
    expect(hook.messages()).toMatchObject([{ id, type: 'alerts.test' }]);
    hook.answer = redirect(hook.url, 307);
    expect(await testOf(hook.id)).toMatchObject({
      state: 'FAILED',
      lastError: 'tested.test answered with HTTP 307.',
    });
    await world.net.openWeb(FORBIDDEN_ADDRESS);
    world.net.add({ name: 'tested.test', address: FORBIDDEN_ADDRESS, handler: send(200, '') });
    expect((await testOf(hook.id)).lastError).toContain('an address that is not public');
  });

  test('a receiver that is gone is disabled, and one that keeps failing is given up on', async () => {
    const api = await world.member(['ignored.test']);
    const [gone, failing] = [
      await addWebhook(api, world.net, 'gone.test'),
      await addWebhook(api, world.net, 'sick.test'),
    ];
    [gone.answer, failing.answer] = [send(410, ''), send(500, '')];
    await world.sink('ignored.test');
    for (let day = 0; day < 10; day++) await world.pass({ hours: 24 });
    expect([gone.posts.length, failing.posts.length]).toEqual([1, 10]);
    expect(await deliveriesOf(api)).toMatchObject([{ state: 'FAILED' }, { state: 'FAILED' }]);
    expect((await ask(api, '{ alertChannels { isEnabled disabledReason } }')).alertChannels).toEqual([
      { isEnabled: false, disabledReason: 'gone.test answered with HTTP 410.' },
      { isEnabled: true, disabledReason: null },
    ]);
    gone.answer = send(200, '');
    await mutate(api, 'alertChannelUpdate', { id: gone.id, input: { isEnabled: true } });
    await world.score(['ignored.test'], 90);
    await world.pass({ seconds: 30 });
    expect(gone.told().at(-1)).toEqual(['RECOVERED ignored.test']);
  });

  test('keys and other users see and change only what is theirs', async () => {
    const api = await world.member(['client.test']);
    await mutate(api, 'domainTrack', { input: { names: ['private.test'] } });
    const hook = await addWebhook(api, world.net, 'mine.test');
    await world.sink('client.test', 'private.test');
    const until = new Date(world.clock.now() + HOUR_MS).toISOString();
    const { mute } = await mutate(api, 'alertMuteSet', { input: { until } });
    const { rule } = await mutate(api, 'alertRuleSet', { input: BELOW_50 });
    const [{ id }] = await incidentsOf(api, { domain: 'private.test' });
    const [reader, client, stranger] = [
      await api.withKey({ readOnly: true }),
      await api.withKey({ group: 'Acme' }),
      await world.admin.newMember(),
    ];
    const byId = [
      ['incidentAcknowledge', { id }],
      ['alertRuleDelete', { id: rule.id }],
      ['alertMuteDelete', { id: mute.id }],
      ['alertChannelUpdate', { id: hook.id, input: { name: 'Taken' } }],
      ['alertChannelTest', { id: hook.id }],
      ['alertChannelDelete', { id: hook.id }],
    ];
    const creating = [
      ['alertRuleSet', { input: BELOW_50 }],
      ['alertMuteSet', { input: { until } }],
      ['alertChannelCreate', { input: { kind: 'SLACK', name: 'Chat', destination: hook.url } }],
    ];
    for (const [who, code, calls] of [
      [reader, 'FORBIDDEN', [...byId, ...creating]],
      [client, 'FORBIDDEN', [...byId, ...creating]],
      [stranger, 'NOT_FOUND', byId],
    ])
      for (const [name, variables] of calls)
        expect((await attempt(who, name, variables)).userErrors, name).toMatchObject([{ code }]);

    expect([await feedOf(client), await feedOf(stranger)]).toEqual([['OPENED client.test'], []]);
    expect(await incidentsOf(client)).toMatchObject([{ domainName: 'client.test' }]);
    for (const who of [client, stranger])
      expect(await ask(who, `{ incident(id: "${id}") { id } }`)).toEqual({ incident: null });
    for (const field of [
      'alertChannels { id }',
      ...['Rules', 'Mutes', 'Deliveries'].map((name) => `alert${name} { nodes { id } }`),
    ]) {
      expect((await client.post(`{ ${field} }`)).errors).toMatchObject([
        { extensions: { code: 'FORBIDDEN' } },
      ]);
      expect(JSON.stringify(await ask(reader, `{ ${field} }`))).toContain('"id"');
    }
    for (const [name, variables] of byId) await mutate(api, name, variables);
  });

  test.for([
    ['alertRuleSet', { kind: 'SCORE_DROP' }, 'threshold must be from 1 to 100 for SCORE_DROP.'],
    ['alertRuleSet', { kind: 'DOWN', days: [3] }, 'days does not apply to DOWN.'],
    [
      'alertRuleSet',
      { kind: 'CERTIFICATE_EXPIRING', days: [0] },
      'days must hold 1 to 10 numbers, each from 1 to 365.',
    ],
    ['alertRuleSet', { kind: 'DOWN', domain: 'unknown.test' }, 'You do not track "unknown.test".'],
    [
      'alertRuleSet',
      { kind: 'DOWN', domain: 'a.test', group: 'A' },
      'group cannot go with a domain: give one or neither.',
    ],
    ['alertMuteSet', { until: '2001-01-01T00:00:00Z' }, 'until must lie in the next 366 days.'],
    [
      'alertChannelCreate',
      { kind: 'SLACK', name: 'A', destination: 'ftp://chat.test/' },
      'must be an http or https URL',
    ],
    [
      'alertChannelCreate',
      { kind: 'EMAIL', name: 'A', destination: 'a@a.test\r\nBcc: b@b.test' },
      'is not an email address',
    ],
  ])('%s refuses %j', async ([name, input, message]) => {
    expect((await attempt(world.admin, name, { input })).userErrors).toMatchObject([
      { message: expect.stringContaining(message) },
    ]);
  });
});

describe('alerts on real scans', () => {
  const world = useAlerts();

  test('time alone brings a certificate alert', async () => {
    world.net.add({ name: 'expiring.test', handler: page('Soon'), certificate: { expiresInDays: 45 } });
    await world.scan('expiring.test', 'tls');
    await world.app.runner.stop(0);
    const api = await world.member(['expiring.test'], { kind: 'CERTIFICATE_EXPIRING' });
    await world.pass({ hours: 1 });
    world.clock.advance({ hours: 14 * 24 });
    await runJob(world.app, 'sweep-alerts');
    await world.pass();
    expect(await feedOf(api)).toEqual([]);
    await world.pass({ hours: 24 });
    expect(await feedOf(api)).toEqual(['OPENED expiring.test']);
  });

  test('untracked sites are not judged, and our own network failing raises nothing', async () => {
    const app = await world.openApp();
    onTestFinished(() => app.close());
    const names = ['one.test', 'two.test', 'three.test'];
    world.net.add(...names.map((name) => ({ name, handler: page(name) })));
    const from = world.clock.now();
    await Promise.all(names.map((name) => world.scan(name, 'probe', app)));
    expect(await Array.fromAsync(marksBetween(app.store, 'targets', from, world.clock.now()))).toEqual([]);
    await world.net.closeWeb();
    const api = await world.member(['one.test'], { kind: 'DOWN' });
    for (const look of ['first', 'second']) {
      expect((await world.scan('one.test', 'probe', app)).step.reasonCode, look).toBe('own-network');
      await world.pass({ seconds: 1 });
    }
    expect([await feedOf(api), await incidentsOf(api)]).toEqual([[], []]);
  });

  test('new name servers alert once, a failed look-up or a new order does not, and they can be accepted', async () => {
    const app = await world.openApp();
    onTestFinished(() => app.close());
    await world.net.openWeb();
    const name = 'moving.test';
    const api = await world.member([name], { kind: 'NAME_SERVERS_CHANGED' });
    async function look(records) {
      world.net.add({ name, handler: page('Moving'), records });
      const { step } = await world.scan(name, 'dns', app);
      await world.pass({ seconds: 1 });
      return step.outcome;
    }
    const [before, after] = ['old.test', 'new.test'].map((host) => zone(name, { host }));
    expect([await look(before), await look(before.toReversed())]).toEqual(['OK', 'OK']);
    world.net.dns.fault = () => 'servfail';
    expect(await look(after)).toBe('FAILED');
    world.net.dns.fault = () => null;
    expect(await feedOf(api)).toEqual([]);
    await look(after);
    const [{ id }] = await incidentsOf(api);
    await mutate(api, 'incidentAcknowledge', { id });
    await look(after);
    expect(await incidentsOf(api)).toMatchObject([{ ending: 'ACCEPTED' }]);
    expect((await ask(api, '{ alerts { nodes { message } } }')).alerts.nodes).toEqual([
      { message: 'The name servers changed from ns1.old.test, ns2.old.test to ns1.new.test, ns2.new.test.' },
    ]);
  });
});
