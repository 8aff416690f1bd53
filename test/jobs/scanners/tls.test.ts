import { createServer as createTcpServer } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { getRow } from '../../../src/datasources/store/rows.ts';
import { domainSearch } from '../../../src/datasources/tables/results.ts';
import { canonical, page, redirect, send, silence } from '../../../testnet/handlers.ts';
import { listen } from '../../../testnet/loopback.ts';
import { CLOSED_ADDRESS, FORBIDDEN_ADDRESS, SPARE_ADDRESS } from '../../../testnet/testnet.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld({ BLUEFROG_NETWORK_TIMEOUT_SECONDS: '3' });

function scan(name, more = {}) {
  world.net.add({ name, handler: page('Home'), ...more });
  return world.scan(name, 'tls');
}

const tokens = async (name) => (await getRow(world.app.store, domainSearch, { name }))!.tls_tokens;
const EXPIRED = { validFromDays: -90, expiresInDays: -1 };

test('a sound certificate is described', async () => {
  const { step, facts } = await scan('sound.test', { certificate: { organisation: 'Sound Ltd' } });
  expect(step.outcome).toBe('OK');
  expect(facts).toMatchObject({
    ssl_host: 'sound.test',
    ssl_issuer: 'Testnet Issuing CA',
    ssl_issuer_org: 'Testnet Trust',
    ssl_org: 'Sound Ltd',
    ssl_names: ['sound.test', 'www.sound.test'],
    ssl_protocol: 'TLSv1.3',
    ssl_cipher: expect.stringMatching(/^TLS_/),
    ssl_fingerprint: expect.stringMatching(/^([0-9A-F]{2}:){31}[0-9A-F]{2}$/),
    ssl_problems: [],
    http_version: 'HTTP/1.1',
    certificate_info: expect.stringMatching(
      /^sound\.test, issued by Testnet Issuing CA \(Testnet Trust\), valid [\d-]{10} to [\d-]{10}$/,
    ),
  });
  expect(Math.round((+facts.ssl_expires_at! - +facts.ssl_valid_from!) / 864e5)).toBe(90);
  expect(await tokens('sound.test')).toEqual(
    expect.arrayContaining(['https:true', 'known:certificate-problem']),
  );
});

test.concurrent.for([
  ['expired', EXPIRED, ['EXPIRED']],
  ['early', { validFromDays: 2 }, ['NOT_YET_VALID']],
  ['wrong', { names: ['other.test'] }, ['WRONG_HOST']],
  ['self', { signer: 'self' }, ['SELF_SIGNED']],
  ['short', { omitIntermediate: true, expiresInDays: 5 }, ['INCOMPLETE_CHAIN']],
  ['private', { signer: 'untrusted' }, ['UNTRUSTED']],
  ['private-alone', { signer: 'untrusted', omitIntermediate: true }, ['UNTRUSTED']],
  ['a.wild', { names: ['*.wild.test'] }, []],
  ['a.b.wild', { names: ['*.wild.test'] }, ['WRONG_HOST']],
  ['comma', { names: ['x.test', 'y.test, DNS:comma.test'] }, ['WRONG_HOST']],
  ['old-wrong', { ...EXPIRED, names: ['other.test'] }, ['EXPIRED', 'WRONG_HOST']],
  ['old-short', { ...EXPIRED, omitIntermediate: true }, ['EXPIRED', 'INCOMPLETE_CHAIN']],
  ['early-private', { validFromDays: 2, signer: 'untrusted' }, ['NOT_YET_VALID', 'UNTRUSTED']],
  ['all', { ...EXPIRED, signer: 'self', names: ['other.test'] }, ['EXPIRED', 'WRONG_HOST', 'SELF_SIGNED']],
])('every problem is named: %s', async ([name, certificate, problems]) => {
  const { step, facts } = await scan(`${name}.test`, { certificate });
  expect(step.outcome).toBe('OK');
  expect(facts.ssl_problems).toEqual(problems);
  expect(facts.ssl_expires_at).toBeInstanceOf(Date);
  if (certificate.names) expect(facts.ssl_names).toEqual(certificate.names.map((one) => one.toLowerCase()));
});

describe.concurrent('the host', () => {
  test('is the one that visitors end on', async () => {
    const { facts } = await scan('to-www.test', {
      handler: canonical('https://www.to-www.test', page('Hi')),
    });
    expect(facts.ssl_host).toBe('www.to-www.test');
  });

  test('stays our own when the site redirects to another', async () => {
    world.net.add({ name: 'new.test', handler: page('New') });
    const { facts } = await scan('old.test', { handler: redirect('https://new.test/') });
    expect(facts).toMatchObject({ ssl_host: 'old.test', ssl_names: ['old.test', 'www.old.test'] });
  });

  test('is not swapped for one whose certificate looks better', async () => {
    const { facts } = await scan('half.test', { certificate: { names: ['www.half.test'] } });
    expect(facts).toMatchObject({ ssl_host: 'half.test', ssl_problems: ['WRONG_HOST'] });
  });

  test('is the one that the certificate covers when HTTP gives no hint', async () => {
    const { facts } = await scan('hint.test', {
      handler: send(500, ''),
      certificate: { names: ['www.hint.test'] },
    });
    expect(facts).toMatchObject({ ssl_host: 'www.hint.test', ssl_problems: [] });
  });
});

test.concurrent.for([
  ['error', send(500, 'Oops')],
  ['mute', silence],
  ['challenge', send(403, '', { 'cf-mitigated': 'challenge' })],
  ['busy', send(429, '', { 'retry-after': '600' })],
  ['upkeep', send(503, '', { 'retry-after': '600' })],
])('the certificate is read although HTTP fails: %s', async ([name, handler]) => {
  const { step, facts } = await scan(`http-${name}.test`, { handler });
  expect(step.outcome).toBe('OK');
  expect(facts.ssl_host).toBe(`http-${name}.test`);
});

describe('a site that moves to another server', () => {
  const listeners = [];
  const onPort443 = async (server) =>
    listeners.push(await listen(server, SPARE_ADDRESS, world.net.ports.https));
  beforeAll(() => world.net.openWeb(SPARE_ADDRESS, ['http']));
  afterEach(() => Promise.all(listeners.splice(0).map((listener) => listener.close())));

  test('has no certificate when it is up and refuses port 443', async () => {
    await scan('plain.test');
    const { step, facts } = await scan('plain.test', { address: SPARE_ADDRESS });
    expect(step.outcome).toBe('OK');
    expect(facts).toMatchObject({
      ssl_host: null,
      ssl_expires_at: null,
      ssl_names: [],
      certificate_info: null,
    });
    expect(await tokens('plain.test')).toEqual(['https:false', 'known:https']);
    expect(await world.changes('plain.test')).toEqual([
      { kind: 'https', subject: null, before: 'true', after: 'false' },
    ]);
  });

  test('is not given the bare certificate while its www host is down', async () => {
    const name = 'split.test';
    const before = await scan(name, { handler: canonical(`https://www.${name}`, page('Hi')) });
    world.net.dns.set(`www.${name}`, [{ name: `www.${name}`, type: 'A', data: CLOSED_ADDRESS }]);
    const { step, facts } = await world.scan(name, 'tls');
    expect(step).toMatchObject({ outcome: 'FAILED', reasonCode: 'connection-refused' });
    expect(facts).toEqual(before.facts);
  });

  test.for([
    ['stalled', { address: SPARE_ADDRESS }, 'FAILED', 'connection-timeout'],
    ['dead', { address: CLOSED_ADDRESS }, 'FAILED', 'connection-refused'],
    ['hangs-up', { certificate: false }, 'FAILED', 'connection-reset'],
    ['inside', { address: FORBIDDEN_ADDRESS }, 'BLOCKED', 'address-refused'],
  ])('keeps its old certificate when we cannot tell: %s', async ([name, more, outcome, reasonCode]) => {
    await onPort443(createTcpServer());
    const before = await scan(`${name}.test`);
    const { step, facts } = await scan(`${name}.test`, more);
    expect(step).toMatchObject({ outcome, reasonCode });
    expect(facts).toEqual(before.facts);
  });

  test.for([
    ['h2', { ALPNProtocols: ['h2', 'http/1.1'] }, { http_version: 'HTTP/2' }],
    [
      'legacy',
      { minVersion: 'TLSv1', maxVersion: 'TLSv1', ciphers: 'DEFAULT@SECLEVEL=0' },
      { ssl_protocol: 'TLSv1', http_version: 'HTTP/1.1' },
    ],
  ])('has its protocols reported: %s', async ([name, options, expected]) => {
    const credentials = await world.net.authority.issue({ names: [`${name}.test`] });
    await onPort443(
      createTlsServer({ ...credentials, ...options }, (socket) => socket.on('error', () => {}).end()),
    );
    const { facts } = await scan(`${name}.test`, { address: SPARE_ADDRESS });
    expect(facts).toMatchObject({ ...expected, ssl_problems: [] });
  });
});

test('a name that does not exist is a failure', async () => {
  const { step } = await world.scan('nowhere.test', 'tls');
  expect(step).toMatchObject({ outcome: 'FAILED', reasonCode: 'dns-no-such-domain' });
});

test('expiry by our clock and renewal are changes, and a second look is not', async () => {
  await scan('story.test', { certificate: { expiresInDays: 1 } });
  await world.scan('story.test', 'tls');
  expect(await world.changes('story.test')).toEqual([]);
  world.clock.advance({ hours: 25 });
  await world.scan('story.test', 'tls');
  expect(await world.changes('story.test')).toMatchObject([
    { kind: 'certificate-problems', after: 'EXPIRED' },
  ]);
  expect(await tokens('story.test')).toContain('certificate-problem:expired');
  await scan('story.test');
  const kinds = (await world.changes('story.test')).slice(1).map(({ kind }) => kind);
  expect(kinds.sort()).toEqual(['certificate-expiry', 'certificate-problems']);
});
