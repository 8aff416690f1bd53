import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isRdapDenial, readBootstrap, readRdap } from '../../../src/analysis/registration/rdap.ts';

const read = (reply: unknown) => readRdap(JSON.stringify(reply), 'frog.test');

it('matches event actions exactly, and falls back on the organisation', () => {
  const record = read({
    ldhName: 'FROG.TEST.',
    events: [
      { eventAction: 'reregistration', eventDate: '2020-01-01T00:00:00Z' },
      { eventAction: 'last update of RDAP database', eventDate: '2030-01-01T00:00:00Z' },
      { eventAction: 'registrar expiration', eventDate: '2031-01-01T00:00:00Z' },
    ],
    entities: [
      {
        roles: ['registrar'],
        vcardArray: [
          'vcard',
          [
            ['fn', {}, 'text', ''],
            ['org', {}, 'text', 'Pond'],
          ],
        ],
      },
    ],
  });
  expect(record).toMatchObject({ registrar: 'Pond', registeredAt: null, changedAt: null, expiresAt: null });
  expect(record?.registrarExpiresAt).toEqual(new Date('2031-01-01'));
});

it.each([{}, [], null, { errorCode: 404 }, { ldhName: 'other.test' }, { objectClassName: 'entity' }])(
  'does not take %j for a record',
  (reply) => expect(read(reply)).toBeNull(),
);

it('prefers https in the bootstrap file', () => {
  const services = [[['TEST'], ['http://a.test/', 'https://b.test/']], [['kg'], ['http://c.test/']], 7];
  const servers = readBootstrap(JSON.stringify({ services }))!;
  expect([...servers].map(String)).toEqual(['test,https://b.test/', 'kg,http://c.test/']);
  expect(readBootstrap('{"services":[]}')).toBeNull();
});

it('survives members of any shape', () => {
  const keys = fc.constantFrom(
    'roles',
    'vcardArray',
    'publicIds',
    'ldhName',
    'eventAction',
    'eventDate',
    'href',
  );
  const member = fc.oneof(fc.jsonValue(), fc.array(fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 }))));
  const members = fc.dictionary(
    fc.constantFrom('events', 'entities', 'status', 'nameservers', 'links'),
    member,
  );
  fc.assert(
    fc.property(members, (rest) => read({ ldhName: 'frog.test', ...rest }) !== null),
    { seed: 1 },
  );
});

it('reads a lone status or role, and name servers spelled the older way', () => {
  const entities = [{ roles: 'Registrar', handle: 'POND' }];
  const nameServers = [{ ldhName: 'NS1.HOST.TEST.' }];
  expect(read({ ldhName: 'frog.test', status: 'active', entities, nameServers })).toMatchObject({
    registrar: 'POND',
    statuses: ['ok'],
    nameServers: ['ns1.host.test'],
  });
});

it.each([
  ['', 'text/html', true],
  ['Not found', 'text/plain', true],
  ['{"errorCode":"404"}', 'text/html', true],
  ['{"errorCode":429}', 'application/rdap+json', false],
  ['{"objectClassName":"domain"}', 'application/rdap+json', false],
  ['<!doctype html>', undefined, false],
  ['File not found.', 'text/html', false],
])('takes a 404 with %j as %s for a denial: %s', (body, type, expected) => {
  expect(isRdapDenial(body, type)).toBe(expected);
});
