import { expect, onTestFinished, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { CertStreamServer } from '../../../testnet/certstream.ts';
import { freshStore } from '../../support/stores.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();

async function prepare(settings = {}, path = '/') {
  const server = await new CertStreamServer().start();
  const app = await world.openApp({
    ...freshStore(),
    BLUEFROG_CERTSTREAM_URL: server.url(path),
    ...settings,
  });
  onTestFinished(() => Promise.all([app.close(), server.close()]));
  const status = async () => {
    const job = (await app.core.jobs.list(FIRST_ADMIN)).find(({ name }) => name === 'certstream');
    return { ...job, ...Object.fromEntries(job.counts.map(({ name, value }) => [name, value])) };
  };
  const connected = () => expect.poll(() => server.clients.size).toBe(1);
  const has = (name) => expect.poll(() => app.core.domains.find(FIRST_ADMIN, name)).not.toBeNull();
  return { server, app, status, connected, has, start: () => void app.jobs.attendTo('certstream') };
}

test('is off until it has a URL', async () => {
  const job = (await world.app.core.jobs.list(FIRST_ADMIN)).find(({ name }) => name === 'certstream');
  expect(job).toMatchObject({ state: 'OFF', offReason: 'Set BLUEFROG_CERTSTREAM_URL.' });
});

test('outlasts a refused connection, bad messages and a restart of the server, and counts all', async () => {
  const { server, app, status, connected, has, start } = await prepare({}, '/full-stream');
  await server.close();
  start();
  await expect
    .poll(status)
    .toMatchObject({ state: 'RUNNING', lastError: expect.stringContaining('refused') });
  await server.start();
  await connected();
  for (const bad of ['<html>', Buffer.from([0xff, 0xfe]), '{"message_type":"heartbeat"}'])
    server.sendRaw(bad);
  server.announce(['one.test', '*.one.test', '192.0.2.1']);
  await has('one.test');
  await server.close();
  await server.start();
  await connected();
  server.announce(['two.test']);
  await has('two.test');
  await app.jobs.stop();
  expect(await status()).toMatchObject({
    ...{ certificates: 2, admitted: 2, repeats: 1, 'refused-invalid': 1 },
    ...{ 'bad-messages': 2, 'other-messages': 1, dropped: 0 },
  });
});

test('pings, and leaves a server that sends heartbeats but no certificates', async () => {
  const { server, app, status, start } = await prepare({ BLUEFROG_CERTSTREAM_IDLE_SECONDS: '1' });
  const heartbeats = setInterval(() => server.sendRaw('{"message_type":"heartbeat"}'), 100);
  onTestFinished(() => clearInterval(heartbeats));
  start();
  await expect.poll(() => server.connections > 1 && server.pings > 0).toBe(true);
  await app.jobs.stop();
  expect((await status()).lastError).toContain('No certificate for 1 s');
});

test('without room it holds what its buffer takes, and counts every host that it loses', async () => {
  const settings = { BLUEFROG_CERTSTREAM_BUFFER: '2', BLUEFROG_DISCOVERY_MAX_BACKLOG: '1' };
  const { server, app, status, connected, has, start } = await prepare(settings, '/domains-only');
  const { discovery } = app.core;
  await discovery.admit('import', [{ host: 'waiting.test' }]);
  start();
  await connected();
  server.announce(['a.test', 'b.test', 'c.test']);
  await expect.poll(status).toMatchObject({ dropped: 1, lastError: expect.stringContaining('MAX_BACKLOG') });
  await discovery.backlog.remove(await discovery.backlog.first());
  await has('b.test');
  expect(await app.core.domains.find(FIRST_ADMIN, 'c.test')).toBeNull();
});

test('over wss, takes only a server whose certificate verifies', async () => {
  world.net.dns.set('stream.test', [{ name: 'stream.test', type: 'A', ttl: 300, data: '127.0.0.1' }]);
  const server = await new CertStreamServer().start(
    await world.net.authority.issue({ names: ['other.test'] }),
  );
  onTestFinished(() => server.close());
  const { status, has, start } = await prepare({
    BLUEFROG_CERTSTREAM_URL: `wss://stream.test:${server.port}/`,
  });
  start();
  await expect.poll(status).toMatchObject({ lastError: expect.stringContaining('does not verify') });
  await server.close();
  await server.start(await world.net.authority.issue({ names: ['stream.test'] }));
  await expect.poll(() => server.clients.size).toBe(1);
  server.announce(['secure.test']);
  await has('secure.test');
});

test('says that names over the daily cap are skipped', async () => {
  const { server, status, connected, start } = await prepare({ BLUEFROG_DISCOVERY_DAILY_CAP: '1' });
  start();
  await connected();
  server.announce(['first.test', 'second.test']);
  await expect
    .poll(status)
    .toMatchObject({ 'refused-daily-cap': 1, lastError: expect.stringMatching(/DAILY_CAP.*skipped/) });
});
