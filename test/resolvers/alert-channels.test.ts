import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { actingAs } from '../../src/core/account-data/holdings.ts';
import { getRow } from '../../src/datasources/store/rows.ts';
import { userDomainPrefs } from '../../src/datasources/tables/profiles.ts';
import { HOUR_MS } from '../../src/model/clock.ts';
import { page, redirect, send } from '../../testnet/handlers.ts';
import { listen } from '../../testnet/loopback.ts';
import { MailServer } from '../../testnet/mail-server.ts';
import { FORBIDDEN_ADDRESS } from '../../testnet/testnet.ts';
import { WebhookReceiver } from '../../testnet/webhook-receiver.ts';
import { addWebhook, ask, attempt, deliveriesOf, mutate } from '../support/alerts.ts';
import { BELOW_50, feedOf, incidentsOf, signal, useAlerts } from '../support/alert-world.ts';
import { commitAudit } from '../support/audits.ts';
import { codesOf } from '../support/plans.ts';
import { onEachStore } from '../support/stores.ts';

const mail = new MailServer();
await mail.start();
afterAll(() => mail.close());

onEachStore('delivered alerts', (kind) => {
  const world = useAlerts({}, kind);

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

  test('a renamed group keeps its rules, incidents, waiting alerts and keys, and gives up its old name', async () => {
    const api = await world.member(['told.test', 'waits.test', 'later.test'], { ...BELOW_50, group: 'Acme' });
    const hook = await addWebhook(api, world.net, 'client-hook.test', { group: 'Acme' });
    const client = await api.withKey({ group: 'Acme' });
    await world.sink('told.test');
    const live = client.subscribe('subscription { domainUpdated(name: "told.test") { name } }');
    await live.next();
    const closed = Array.fromAsync(live).catch((event) => event);
    await world.score(['waits.test'], 40);
    await world.score(['waits.test'], 41);

    const { group } = await mutate(api, 'groupRename', { input: { name: ' Acme', newName: 'Zenith' } });
    expect(group).toEqual({ name: 'Zenith', size: 3 });
    // A subscription that reads in mid-rename finds its site moved, and ends just before the socket does.
    const end = await closed;
    if (Array.isArray(end)) expect(end).toMatchObject([{ extensions: { code: 'NOT_FOUND' } }]);
    else expect(end).toMatchObject({ code: 1013, reason: 'GROUP_RENAMED' });
    await mutate(api, 'domainTrack', { input: { names: ['newcomer.test'], group: 'Acme' } });
    await world.sink('later.test', 'newcomer.test');
    const opened = ['later.test', 'told.test', 'waits.test'].map((name) => `OPENED ${name}`);
    expect(hook.told().flat().sort()).toEqual(opened);
    expect([(await feedOf(api)).sort(), (await feedOf(client)).sort()]).toEqual([opened, opened]);
    expect(await incidentsOf(api, { isOpen: false })).toEqual([]);
    expect(await ask(api, '{ alertRules { nodes { group } } viewer { apiKeys { group } } }')).toEqual({
      alertRules: { nodes: [{ group: 'Zenith' }] },
      viewer: { apiKeys: [{ group: null }, { group: 'Zenith' }] },
    });
  });

  test("a rename closes the websockets of the group's keys, and they can connect again", async () => {
    const api = await world.member(['listens.test'], { ...BELOW_50, group: 'Acme' });
    const client = await api.withKey({ group: 'Acme' });
    await world.sink('listens.test');
    await world.score(['listens.test'], 90);
    const [recovered, opened] = (await ask(client, '{ alerts { nodes { id cursor } } }')).alerts.nodes;
    const follow = () => client.subscribe(`subscription { alertRaised(after: "${opened.cursor}") { id } }`);
    const live = follow();
    await live.next();
    const closed = Array.fromAsync(live).catch((event) => event);

    await mutate(api, 'groupRename', { input: { name: 'Acme', newName: 'Zenith' } });
    expect(await closed).toMatchObject({ code: 1013, reason: 'GROUP_RENAMED' });
    expect((await follow().next()).value.data.alertRaised.id).toBe(recovered.id);
  });

  test('a group takes a name that is in use only by merging, which also finishes a rename that was cut short', async () => {
    const api = await world.member(['halfway.test'], { ...BELOW_50, group: 'Acme' });
    const hook = await addWebhook(api, world.net, 'halfway-hook.test', { group: 'Acme' });
    await api.withKey({ group: 'Former' });
    const rename = async (input) =>
      codesOf(await attempt(api, 'groupRename', { input: { name: 'Acme', newName: 'Zenith', ...input } }));
    const refused = [{ name: 'Absent' }, { newName: ' ' }, { newName: 'Former' }];
    expect(await Promise.all(refused.map(rename))).toEqual([['NOT_FOUND'], ['INVALID'], ['INVALID']]);

    const { keys, groups } = world.app.core;
    const fault = vi.spyOn(keys, 'regroup').mockRejectedValueOnce(new Error('Away'));
    await expect(groups.rename(actingAs(api.userId), { name: 'Acme', newName: 'Zenith' })).rejects.toThrow(
      'Away',
    );
    fault.mockRestore();
    await world.sink('halfway.test');
    expect(hook.told()).toEqual([['OPENED halfway.test']]);

    await mutate(api, 'alertRuleSet', { input: { ...BELOW_50, threshold: 45, group: 'Zenith' } });
    await mutate(api, 'alertMuteSet', {
      input: { group: 'Acme', until: new Date(world.clock.now() + HOUR_MS) },
    });
    expect([await rename({}), await rename({ merge: true })]).toEqual([['INVALID'], []]);
    const query =
      '{ alertRules { nodes { group threshold } } alertMutes { nodes { group } } alertChannels { group } }';
    expect(await ask(api, query)).toEqual({
      alertRules: { nodes: [{ group: 'Zenith', threshold: 45 }] },
      alertMutes: { nodes: [{ group: 'Zenith' }] },
      alertChannels: [{ group: 'Zenith' }],
    });
  });
});

describe('channels', () => {
  const world = useAlerts({ BLUEFROG_ALERT_SMTP_URL: `smtp://127.0.0.1:${mail.port}` });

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
});
