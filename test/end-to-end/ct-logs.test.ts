import { expect, onTestFinished, test } from 'vitest';
import { ctEntry } from '../../testnet/ct-entries.ts';
import { CtServer } from '../../testnet/ct-logs.ts';
import { page, silence } from '../../testnet/handlers.ts';
import { Testnet } from '../../testnet/testnet.ts';
import { ADMIN_TOKEN, Api } from '../support/api.ts';
import { startServer } from '../support/command.ts';
import { entriesFor, numberedNames } from '../support/feeds.ts';
import { freshStore, onEachStore } from '../support/stores.ts';
import { NO_BROWSER } from '../support/world.ts';

const DOMAIN =
  '{ domain(name: "fresh.test") { site { title } discovery { source certificateSeenAt subdomains } } }';
const NAMES = '{ domains(first: 1000) { nodes { name } } }';

onEachStore('a server that reads certificate logs', (kind) => {
  test('scans the domain of a new certificate, and misses no entry when it is killed', async () => {
    const [net, ct] = await Promise.all([Testnet.start(), CtServer.start()]);
    onTestFinished(() => Promise.all([net.close(), ct.close()]));
    net.add({ name: 'fresh.test', handler: page('Just opened') });
    const [classic, tiled, quiet] = [ct.add('a', 'rfc6962'), ct.add('b', 'tiled'), ct.add('c', 'tiled')];
    const settings = {
      ...{ ...net.environment, ...ct.environment, ...freshStore(kind), ...NO_BROWSER },
      BLUEFROG_ADMIN_TOKEN: ADMIN_TOKEN,
      BLUEFROG_LEASE_SECONDS: '3',
      BLUEFROG_SHUTDOWN_SECONDS: '0',
      BLUEFROG_CONCURRENCY: '2',
      BLUEFROG_SITE_REQUESTS_PER_SECOND: '1000',
      BLUEFROG_DISCOVERY_MIN_FREE_MB: '0',
    };
    const first = await startServer(settings);
    await expect.poll(() => [classic, tiled, quiet].every(({ requests }) => requests.length > 1)).toBe(true);
    tiled.entries.push(await ctEntry(['fresh.test', 'shop.fresh.test'], { isPrecertificate: true }));
    await expect
      .poll(async () => (await new Api(first.url).post(DOMAIN)).data.domain, { interval: 250 })
      .toEqual({
        site: { title: 'Just opened' },
        discovery: {
          source: 'ct-log',
          certificateSeenAt: expect.any(String),
          subdomains: [expect.stringMatching(/^shop/)],
        },
      });

    // It dies with a page of each kind in flight, and later pages perhaps already fetched.
    const held = new Set();
    const hold = (pattern) => (path) => pattern.test(path) && held.add(pattern) && silence;
    [classic.fault, tiled.fault] = [hold(/start=32&/), hold(/^tile\/data\/001/)];
    const names = numberedNames('logged', 380);
    const entries = await entriesFor(names);
    classic.entries.push(...entries.splice(0, 80));
    tiled.entries.push(...entries.splice(0, 270));
    await expect.poll(() => held.size).toBe(2);
    first.child.kill('SIGKILL');
    await first.ended;

    for (const log of [classic, tiled, quiet]) {
      Object.assign(log, { fault: () => false, requests: [] });
      log.entries.push(...entries.splice(0, 10));
    }
    const api = new Api((await startServer({ ...settings, BLUEFROG_DISCOVERY_SCAN: 'false' })).url);
    await expect
      .poll(async () => (await api.post(NAMES)).data.domains.nodes.map(({ name }) => name).sort(), {
        interval: 250,
      })
      .toEqual(['fresh.test', ...names]);
    expect(classic.requests.find((path) => path.includes('entries'))).toContain('start=32&');
  });
});
