import { randomUUID } from 'node:crypto';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { canonical, htmlDocument, page, redirect, routes, send } from '../../../testnet/handlers.ts';
import { listen, type Listener } from '../../../testnet/loopback.ts';
import { SPARE_ADDRESS } from '../../../testnet/testnet.ts';
import { evidenceOf, home, plain, soundSite, txt, useRecon } from '../../support/recon.ts';

// The three other ports are open at the usual address, and so closed at the spare one.
const listeners: Listener[] = [];
let knocks = 0;
const rig = useRecon({ BLUEFROG_RECON_ACTIVE: 'true' }, () =>
  Promise.all(
    [21, 22, 8080].map(async (port) => {
      const listener = await listen(createServer(() => knocks++));
      listeners.push(listener);
      return `${port}:${listener.port}`;
    }),
  ),
);
const { world } = rig;
let owner, stranger;
beforeAll(async () => {
  await world.net.openWeb(SPARE_ADDRESS);
  [owner, stranger] = await Promise.all([rig.admin.newMember(), rig.admin.newMember()]);
});
afterAll(() => Promise.all(listeners.map((listener) => listener.close())));

async function mutate(api, field, domain) {
  const selection = '{ ownership { recordName recordValue state } userErrors { code } }';
  const { data, errors } = await api.post(
    `mutation ($domain: String!) { ${field}(domain: $domain) ${selection} }`,
    { domain },
  );
  expect(errors).toBeUndefined();
  return { ...data[field].ownership, error: data[field].userErrors[0]?.code };
}
const publish = ({ recordName }, value) => world.net.dns.set(recordName, [txt(recordName, value)]);
async function prove(name, api = owner) {
  const record = await mutate(api, 'ownershipRequest', name);
  publish(record, record.recordValue);
  expect(await mutate(api, 'ownershipVerify', name)).toMatchObject({ state: 'VERIFIED' });
  return record;
}
const ownershipOf = async (api, name) =>
  (await api.post(`{ domain(name: "${name}") { ownership { state } } }`)).data.domain.ownership;
const wasProbed = (host) => world.net.requests!.some((url) => url.endsWith(`//${host}/admin/`));
const activePart = ({ check, openPorts, reachablePaths, findings }) => [
  check.PORTS,
  check.PATHS,
  openPorts,
  reachablePaths,
  findings,
];

const exposed = (name) =>
  soundSite(name, {
    '/.git/HEAD': plain('ref: refs/heads/confidential'),
    '/backup/': page('Index of /backup', 'confidential.sql'),
    '/config/': redirect('/config'),
    '/config': plain('password = confidential'),
    '/login/': page('Sign in'),
    '/admin/': send(401, ''),
  });

describe('a proof', () => {
  test("needs the user's own token in DNS", async () => {
    expect(await mutate(owner, 'ownershipVerify', 'mine.test')).toEqual({ error: 'NOT_FOUND' });
    const record = await mutate(owner, 'ownershipRequest', 'https://WWW.mine.test/');
    expect(record).toMatchObject({
      state: 'PENDING',
      recordName: expect.stringMatching(/^_bluefrog-\w{16}\.mine\.test$/),
    });
    expect(await mutate(owner, 'ownershipRequest', 'mine.test')).toEqual(record);
    publish(record, `${record.recordValue}0`);
    expect(await mutate(owner, 'ownershipVerify', 'mine.test')).toEqual({ error: 'NOT_FOUND' });
    await prove('mine.test');
    expect(await mutate(stranger, 'ownershipRequest', 'mine.test')).toMatchObject({ state: 'PENDING' });
    expect(await mutate(stranger, 'ownershipVerify', 'mine.test')).toEqual({ error: 'NOT_FOUND' });
    world.net.dns.set(record.recordName, []);
    expect(await mutate(owner, 'ownershipVerify', 'mine.test')).toEqual({ error: 'NOT_FOUND' });
    expect(await mutate(owner, 'ownershipRequest', 'mine.test')).toEqual(record);
  });

  test('is refused for a bad name, and to read-only and group keys', async () => {
    for (const name of ['co.uk', `${'a'.repeat(58)}.`.repeat(4) + 'test'])
      expect(await mutate(owner, 'ownershipRequest', name)).toEqual({ error: 'INVALID' });
    for (const key of [await owner.withKey({ readOnly: true }), await owner.withKey({ group: 'client' })])
      for (const field of ['ownershipRequest', 'ownershipVerify'])
        expect(await mutate(key, field, 'mine.test')).toEqual({ error: 'FORBIDDEN' });
  });
});

test('nothing is probed without a verified proof of that very name, or without the setting', async () => {
  const record = await mutate(owner, 'ownershipRequest', 'unproved.test');
  publish(record, record.recordValue);
  await rig.scan(exposed('unproved.test'));
  await prove('parent.test');
  await rig.scan(exposed('app.parent.test'));

  world.net.add(exposed('parent.test'));
  const off = await world.openApp({ BLUEFROG_RECON_ACTIVE: 'false' });
  await world.scan('parent.test', 'recon', off).finally(() => off.close());
  expect((await rig.read('parent.test', owner)).check.PORTS).toMatchObject({
    state: 'NOT_RUN',
    reason: expect.stringContaining('BLUEFROG_RECON_ACTIVE'),
  });
  expect(['unproved.test', 'app.parent.test', 'parent.test'].filter(wasProbed)).toEqual([]);
  expect(knocks).toBe(0);
});

test('a proof does not cover the host that the name redirects to', async () => {
  world.net.add(exposed('neighbour.test'));
  await prove('pointer.test');
  const report = await rig.scan(
    { name: 'pointer.test', address: SPARE_ADDRESS, handler: canonical('https://neighbour.test', page('')) },
    owner,
  );
  expect(report).toMatchObject({ openPorts: [80, 443], reachablePaths: [] });
  expect([wasProbed('pointer.test'), wasProbed('neighbour.test'), knocks]).toEqual([true, false, 0]);
});

test('an exposed site trips both checks, for its owner alone', async () => {
  const name = 'exposed.test';
  world.net.add(exposed(name));
  await owner.post(
    `mutation { domainTrack(input: { names: ["${name}"], group: "client" }) { userErrors { code } } }`,
  );
  const before = await rig.scan(exposed(name), stranger);
  await prove(name);
  const report = await rig.scan(exposed(name), owner);
  expect(evidenceOf(...report.checks)).toEqual({
    'port-ftp-open': [`${name}:21 accepts connections.`],
    'port-ssh-open': [`${name}:22 accepts connections.`],
    'port-8080-open': [`${name}:8080 accepts connections.`],
    'path-git-exposed': [`https://${name}/.git/HEAD`],
    'path-listing': [`https://${name}/backup/`],
    'path-sensitive': [`https://${name}/config/`],
    'path-sign-in': [`https://${name}/login/`],
  });
  expect(report).toMatchObject({
    openPorts: [21, 22, 80, 443, 8080],
    reachablePaths: ['/login/', '/backup/', '/config/', '/.git/HEAD'],
  });
  expect(report.check.PATHS.details).toContain('/admin/ protected');
  expect(JSON.stringify(await world.facts(name))).not.toContain('confidential');

  for (const other of [stranger, rig.admin, await owner.withKey({ group: 'client' })]) {
    expect(activePart(await rig.read(name, other))).toEqual(activePart(before));
    expect(await ownershipOf(other, name)).toBeNull();
  }
  const mended = await rig.scan({ ...soundSite(name), address: SPARE_ADDRESS }, owner);
  expect(mended).toMatchObject({
    findings: [],
    openPorts: [80, 443],
    reachablePaths: [],
    check: { PORTS: { state: 'PASSED' }, PATHS: { state: 'PASSED' } },
  });
  expect((await world.changes(name)).filter(({ kind }) => kind.startsWith('recon'))).toEqual([]);
});

test('each scan looks at the proof again', async () => {
  const name = 'sold.test';
  const record = await prove(name);
  const first = await rig.scan(exposed(name), owner);

  world.net.requests = [];
  world.net.dns.fault = (asked) => (asked === record.recordName ? 'servfail' : null);
  const unsure = await rig.scan(exposed(name), owner);
  expect(unsure).toMatchObject({
    findings: first.findings,
    openPorts: first.openPorts,
    check: { PORTS: { state: 'UNKNOWN', reasonCode: 'dns-failure' } },
  });
  expect(await mutate(owner, 'ownershipVerify', name)).toEqual({ error: 'INVALID' });

  world.net.dns.fault = () => null;
  world.net.dns.set(record.recordName, []);
  expect(await rig.scan(exposed(name), owner)).toMatchObject({ findings: [], openPorts: null });
  expect([wasProbed(name), await ownershipOf(owner, name)]).toEqual([false, { state: 'LAPSED' }]);

  await prove(name, stranger);
  expect((await rig.scan(exposed(name), stranger)).openPorts).toHaveLength(5);
  expect((await rig.read(name, owner)).openPorts).toBeNull();
  await prove(name);
  expect((await rig.read(name, owner)).openPorts).toHaveLength(5);
});

describe.concurrent('paths', () => {
  const pathsOf = async (site) => {
    await prove(site.name);
    return (await rig.scan(site, owner)).check.PATHS;
  };

  test('are told from a soft 404 that echoes them', async () => {
    const soft = (request, response) =>
      send(200, htmlDocument('Oops', `No ${request.url} at ${Date.now()}`))(request, response);
    const check = await pathsOf(
      soundSite('soft.test', { '/data/': page('Customers', 'Every order of the year') }, soft),
    );
    expect(evidenceOf(check)).toEqual({ 'path-sensitive': ['https://soft.test/data/'] });
  });

  test('are not known where every missing page differs', async () => {
    const words = () => randomUUID().replace(/\d/g, 'x').replace(/.../g, '$& ');
    const check = await pathsOf(
      soundSite('random.test', {}, (request, response) => page('Quote', words())(request, response)),
    );
    expect(check).toMatchObject({ state: 'UNKNOWN', findings: [] });
  });

  test('are tried on www when the site lives there, past one that is broken', async () => {
    const handler = canonical(
      'https://www.dub.test',
      routes({ '/': home(), '/test/': send(500, ''), '/.git/HEAD': plain('ref: refs/heads/main') }),
    );
    const check = await pathsOf({ name: 'dub.test', handler });
    expect([check.state, evidenceOf(check)]).toEqual([
      'UNKNOWN',
      { 'path-git-exposed': ['https://www.dub.test/.git/HEAD'] },
    ]);
  });
});
