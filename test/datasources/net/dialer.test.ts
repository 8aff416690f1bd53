import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Dialer } from '../../../src/datasources/net/dialer.ts';
import { DnsClient } from '../../../src/datasources/net/dns-client.ts';
import { SetupError } from '../../../src/model/errors.ts';
import { DnsServer } from '../../../testnet/dns-server.ts';
import { listen, LOOPBACK } from '../../../testnet/loopback.ts';
import { CLOSED_ADDRESS, FORBIDDEN_ADDRESS } from '../../../testnet/testnet.ts';

const dns = new DnsServer();
const { signal } = new AbortController();
let allowed, forbidden;
let trespasses = 0;

beforeAll(async () => {
  await dns.start();
  allowed = await listen(createServer());
  forbidden = await listen(
    createServer(() => trespasses++),
    FORBIDDEN_ADDRESS,
    allowed.port,
  );
});
afterEach(() => {
  dns.fault = () => null;
  expect(trespasses).toBe(0);
});
afterAll(() => Promise.all([dns.close(), allowed.close(), forbidden.close()]));

function dialer(more = {}) {
  return new Dialer(new DnsClient([{ address: LOOPBACK, port: dns.port }]), {
    allowNetworks: [`${LOOPBACK}/32`, `${CLOSED_ADDRESS}/32`],
    portMap: new Map([[80, allowed.port]]),
    extraCaFile: null,
    dnsServers: [{ address: LOOPBACK, port: dns.port }],
    ...more,
  });
}

function point(name, ...addresses) {
  dns.set(
    name,
    addresses.map((data) => ({ name, type: data.includes(':') ? 'AAAA' : 'A', data })),
  );
}

/** The address that was reached, or the reason that none was. */
async function dial(host, options = {}, through = dialer()) {
  try {
    const socket = await through.connect(host, 80, { signal, ...options });
    const { remoteAddress } = socket;
    socket.destroy();
    return remoteAddress;
  } catch (error) {
    return error.code;
  }
}

test.for([
  ['plain', [LOOPBACK], LOOPBACK],
  ['inside', [FORBIDDEN_ADDRESS], 'address-refused'],
  ['mapped', [`::ffff:${FORBIDDEN_ADDRESS}`], 'address-refused'],
  ['mixed', [FORBIDDEN_ADDRESS, LOOPBACK], LOOPBACK],
  ['second', [CLOSED_ADDRESS, LOOPBACK], LOOPBACK],
  ['fallback', [CLOSED_ADDRESS, FORBIDDEN_ADDRESS], 'connection-refused'],
  ['unknown', [], 'dns-no-such-domain'],
])('dials only checked addresses: %s', async ([name, addresses, expected]) => {
  point(`${name}.test`, ...addresses);
  expect(await dial(`${name}.test`)).toBe(expected);
});

test('checks literal addresses and aliases too', async () => {
  point('target.test', FORBIDDEN_ADDRESS);
  dns.set('alias.test', [{ name: 'alias.test', type: 'CNAME', data: 'target.test' }]);
  for (const host of [FORBIDDEN_ADDRESS, `::ffff:${FORBIDDEN_ADDRESS}`, 'alias.test']) {
    expect(await dial(host)).toBe('address-refused');
  }
  expect(await dial(LOOPBACK, {}, dialer({ allowNetworks: [] }))).toBe('address-refused');
});

test('is not fooled by a name that rebinds after its first answer', async () => {
  let asked = 0;
  dns.fault = (name) => (point(name, asked++ === 0 ? LOOPBACK : FORBIDDEN_ADDRESS), null);
  const [through, lookups] = [dialer(), new Map()];
  expect(await dial('rebind.test', { lookups }, through)).toBe(LOOPBACK);
  expect(await dial('rebind.test', { lookups }, through)).toBe(LOOPBACK);
  expect(asked).toBe(1);
  expect(await dial('rebind.test', {}, through)).toBe('address-refused');
});

test('tells a name without addresses from a malformed one', async () => {
  dns.set('text.test', [{ name: 'text.test', type: 'TXT', data: 'hello' }]);
  expect(await dial('text.test')).toBe('dns-no-address');
  for (const host of ['a..test', `${'a'.repeat(64)}.test`, 'a b.test'])
    expect(await dial(host)).toBe('dns-no-such-domain');
});

test("gives up a stalled handshake with the signal's reason", async () => {
  const [controller, reason] = [new AbortController(), new Error('Enough')];
  const onStage = (stage) => stage === 'tls' && controller.abort(reason);
  await expect(
    dialer().connectTls(LOOPBACK, 80, { signal: controller.signal, alpn: [], onStage }),
  ).rejects.toBe(reason);
});

test('refuses a file of authorities that is missing, empty or damaged', () => {
  const folder = mkdtempSync(join(tmpdir(), 'bluefrog-ca-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'empty'), '');
  writeFileSync(join(folder, 'damaged'), '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n');
  for (const file of ['missing', 'empty', 'damaged']) {
    expect(() => dialer({ extraCaFile: join(folder, file) })).toThrow(SetupError);
  }
});
