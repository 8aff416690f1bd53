import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import type { App } from '../../../src/app.ts';
import { send } from '../../../testnet/handlers.ts';
import { type Holding, Registry, usualHolding } from '../../../testnet/registry.ts';
import { FORBIDDEN_ADDRESS, SPARE_ADDRESS } from '../../../testnet/testnet.ts';
import { useApi } from '../../support/api.ts';

const world = useApi();
let registry: Registry;
let app: App;

const openApp = (settings: Record<string, string> = {}) =>
  world.openApp({
    ...registry.environment,
    BLUEFROG_PORT_MAP: `${world.environment.BLUEFROG_PORT_MAP},${registry.portMapping}`,
    ...settings,
  });

beforeAll(async () => {
  registry = await Registry.start(world.net);
  registry.withoutWhois = ['es'];
  await registry.openRegistrarWhois(SPARE_ADDRESS);
  app = await openApp();
});
afterAll(async () => {
  await app.close();
  await registry.close();
});
beforeEach(() => {
  // Past any pause that the last test earned.
  world.clock.advance({ hours: 5 });
  registry.queries = [];
  registry.rdapReplies.clear();
  registry.whoisReplies.clear();
});

const scan = (name: string, by = app) => world.scan(name, 'whois', by);
const hold = (name: string, holding: Partial<Holding>) =>
  registry.holdings.set(name, { ...usualHolding(name), ...holding });
const queriesFor = (name: string) => registry.queries!.filter((query) => query.includes(name));

async function registration(name: string) {
  const { data, errors } = await world.admin.post(
    `query ($name: String!) { domain(name: $name) { registration {
      name isRegistered registrar registrarIanaId registeredAt changedAt expiresAt expirySource registryExpiresAt
      registrarExpiresAt hasExpiryConflict statuses nameServers protocol server foundAt } } }`,
    { name },
  );
  expect(errors).toBeUndefined();
  return data.domain.registration;
}

describe.each([
  ['RDAP', 'test'],
  ['WHOIS', 'example'],
])('by %s', (protocol, tld) => {
  it('shows a registration', async () => {
    const name = `held.${tld}`;
    const { ianaId, ...holding } = usualHolding(name);
    expect((await scan(name)).step.outcome).toBe('OK');
    expect(await registration(name)).toMatchObject({
      ...holding,
      name,
      protocol,
      isRegistered: true,
      registrarIanaId: ianaId,
      expirySource: 'REGISTRY',
      hasExpiryConflict: null,
    });
  });

  it('reports real changes only, and clears a name that has lapsed', async () => {
    const name = `moving.${tld}`;
    hold(name, { registrar: 'Old Ltd', ianaId: 1, expiresAt: '2040-01-01T00:00:00Z' });
    await scan(name);
    hold(name, { registrar: 'OLD Limited', ianaId: 1, expiresAt: '2040-01-01T08:00:00Z' });
    await scan(name);
    expect(await world.changes(name)).toEqual([]);
    hold(name, { registrar: 'New Ltd', ianaId: 2, expiresAt: '2041-01-01T00:00:00Z' });
    await scan(name);
    registry.holdings.set(name, null);
    expect((await scan(name)).step.outcome).toBe('OK');
    expect(await registration(name)).toMatchObject({ isRegistered: false, registrar: null, expiresAt: null });
    const kinds = (await world.changes(name)).map(({ kind }) => kind);
    expect(kinds.sort()).toEqual(['registered', 'registrar', 'registration-expiry']);
  });

  it('keeps both expiry dates, and flags a conflict', async () => {
    const name = `conflict.${tld}`;
    const [expiresAt, registrarExpiresAt] = ['2040-01-01T00:00:00.000Z', '2041-01-01T00:00:00.000Z'];
    hold(name, { expiresAt, registrarExpiresAt });
    await scan(name);
    const expected = { expiresAt, registryExpiresAt: expiresAt, registrarExpiresAt, hasExpiryConflict: true };
    expect(await registration(name)).toMatchObject(expected);
  });
});

describe('referrals', () => {
  it("keeps the registrar's last date while its server fails, until a renewal", async () => {
    const registrarExpiresAt = '2041-01-01T00:00:00Z';
    hold('hop.test', { expiresAt: '2040-01-01T00:00:00Z', registrarExpiresAt });
    await scan('hop.test');
    registry.rdapReplies.set('/registrar/domain/hop.test', send(404, ''));
    expect((await scan('hop.test')).facts).toMatchObject({ is_registered: true, has_expiry_conflict: true });
    hold('hop.test', { expiresAt: '2042-01-01T00:00:00Z', registrarExpiresAt });
    expect((await scan('hop.test')).facts.registrar_expires_at).toBeNull();
  });

  it('does not follow one to an address that is not allowed', async () => {
    const host = 'whois.inside.test';
    await registry.openRegistrarWhois(FORBIDDEN_ADDRESS);
    world.net.dns.set(host, [{ name: host, type: 'A', data: FORBIDDEN_ADDRESS }]);
    const reply = `Domain Name: lure.example\nRegistrar WHOIS Server: ${host}\nCreation Date: 2001-01-01\n`;
    registry.whoisReplies.set('lure.example', reply);
    expect((await scan('lure.example')).facts.registered).toEqual(new Date('2001-01-01'));
    expect(queriesFor('lure.example')).toHaveLength(1);
  });
});

describe('when the registry does not tell', () => {
  it.each([
    ['throttles', 'Too many queries\r\n', 'BLOCKED', 'rate-limited'],
    ['refuses', 'Access denied\r\n', 'BLOCKED', 'service-refused'],
    ['babbles', 'Lorem ipsum\r\n', 'FAILED', 'service-nonsense'],
    ['is-mute', '', 'FAILED', 'connection-reset'],
    ['floods', 'x'.repeat(200_000), 'FAILED', 'too-large'],
  ])('keeps the last values if WHOIS %s', async (label, reply, outcome, reasonCode) => {
    const name = `${label}.example`;
    const before = await scan(name);
    registry.whoisReplies.set(name, reply);
    const { step, facts } = await scan(name);
    expect(step).toMatchObject({ outcome, reasonCode });
    expect(facts).toEqual(before.facts);
  });

  it('gives up on a silent server', async () => {
    await scan('silent.example');
    registry.whoisReplies.set('silent.example', () => undefined);
    const impatient = await openApp({ BLUEFROG_NETWORK_TIMEOUT_SECONDS: '1' });
    const { step } = await scan('silent.example', impatient).finally(() => impatient.close());
    expect(step.outcome).toBe('FAILED');
    expect(step.reason).toContain('within 1 s');
  });

  it('obeys Retry-After for the whole registry, and does not turn to WHOIS', async () => {
    registry.rdapReplies.set('/registry/domain/busy.test', send(429, '', { 'retry-after': '3600' }));
    for (const name of ['busy.test', 'next.test']) {
      expect((await scan(name)).step).toMatchObject({ outcome: 'BLOCKED', reasonCode: 'rate-limited' });
    }
    expect(queriesFor('.test')).toEqual(['/registry/domain/busy.test']);
    world.clock.advance({ hours: 1 });
    expect((await scan('next.test')).step.outcome).toBe('OK');
  });

  it.each([503, 200, 404])('turns to WHOIS after an RDAP %i that is no record', async (status) => {
    registry.rdapReplies.set('/registry/domain/broken.test', send(status, '<html>Sorry</html>'));
    expect((await scan('broken.test')).facts.registration_protocol).toBe('WHOIS');
  });

  it('takes a 404 page for a denial only without WHOIS and without name servers', async () => {
    registry.withoutWhois.push('test');
    const fresh = await openApp();
    onTestFinished(async () => {
      registry.withoutWhois.pop();
      await fresh.close();
    });
    for (const name of ['live.test', 'gone.test'])
      registry.rdapReplies.set(`/registry/domain/${name}`, send(404, '<html>Not Found</html>'));
    world.net.dns.set('live.test', [{ name: 'live.test', type: 'NS', data: 'ns1.host.test' }]);
    expect((await scan('live.test', fresh)).step).toMatchObject({
      outcome: 'FAILED',
      reasonCode: 'service-nonsense',
    });
    expect(await registration('live.test')).toBeNull();
    await scan('gone.test', fresh);
    expect(await registration('gone.test')).toMatchObject({ isRegistered: false });
  });

  it('says when a suffix publishes nothing', async () => {
    expect((await scan('rana.es')).step).toMatchObject({ outcome: 'SKIPPED', reasonCode: 'not-published' });
    expect(await registration('rana.es')).toBeNull();
  });

  it('does not say so when it is the bootstrap file that is missing', async () => {
    registry.rdapReplies.set('/rdap/dns.json', send(500, ''));
    const fresh = await openApp();
    const { step } = await scan('sapo.es', fresh).finally(() => fresh.close());
    expect(step.reasonCode).toBe('service-error');
  });

  it('doubts a denial of a delegated name under a second-level suffix', async () => {
    const name = 'pond.gov.uk';
    registry.holdings.set(name, null);
    world.net.dns.set(name, [{ name, type: 'NS', data: 'ns1.host.test' }]);
    expect((await scan(name)).step.reasonCode).toBe('not-published');
  });
});

describe('asking sparingly', () => {
  it('keeps the bootstrap file for a day, and longer if it cannot be renewed', async () => {
    world.clock.advance({ hours: 25 });
    await scan('one.test');
    await scan('two.test');
    expect(queriesFor('dns.json')).toHaveLength(1);
    world.clock.advance({ hours: 25 });
    registry.rdapReplies.set('/rdap/dns.json', send(500, ''));
    expect((await scan('one.test')).facts.registration_protocol).toBe('RDAP');
    expect(queriesFor('dns.json')).toHaveLength(2);
  });

  it('asks once for all the names under a private suffix', async () => {
    await Promise.all(['anna', 'ben'].map((user) => scan(`${user}.github.io`)));
    await scan('cleo.github.io');
    expect(queriesFor('github.io')).toEqual(['github.io']);
    expect(await registration('cleo.github.io')).toMatchObject({ name: 'github.io', isRegistered: true });
  });

  it("shares a parent's answer through the store, and shows its newer one", async () => {
    await scan('client.test');
    const other = await openApp();
    await scan('app.client.test', other).finally(() => other.close());
    expect(queriesFor('client.test')).toHaveLength(1);
    hold('client.test', { registrar: 'New Ltd' });
    await scan('client.test');
    expect((await registration('app.client.test')).registrar).toBe('New Ltd');
  });
});

it('asks for an international name in the form that its registry takes', async () => {
  expect((await scan('bäckerei-muster.de')).facts.is_registered).toBe(true);
  expect(queriesFor('.de')).toEqual(['-T dn,ace xn--bckerei-muster-5hb.de']);
});

it('uses an RDAP server that the bootstrap file lacks', async () => {
  const other = await openApp({
    BLUEFROG_RDAP_UNLISTED_SERVERS: `ch=http://127.0.0.1:${registry.ports.rdap}/registry`,
  });
  const { facts } = await scan('frosch.ch', other).finally(() => other.close());
  expect(facts.registration_protocol).toBe('RDAP');
});
