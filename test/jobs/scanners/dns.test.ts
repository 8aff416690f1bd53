import { afterEach, describe, expect, test } from 'vitest';
import { getRow } from '../../../src/datasources/store/rows.ts';
import { dnsRecords } from '../../../src/datasources/tables/discovery.ts';
import { domainSearch } from '../../../src/datasources/tables/results.ts';
import { DNS_RECORD_TYPES } from '../../../src/model/findings.ts';
import { page } from '../../../testnet/handlers.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
afterEach(() => void (world.net.dns.fault = () => null));

// These addresses are only ever data: the dns scanner connects to none of them.
const A = (last, ttl = 300) => ['A', `127.0.1.${last}`, ttl];
const MX = (preference, exchange) => ['MX', { preference, exchange }];
const SOA = (serial, mname = 'ns1.host.test') => [
  'SOA',
  { mname, rname: 'admin.host.test', serial, refresh: 7200, retry: 900, expire: 86400, minimum: 60 },
];

function publish(name, ...records) {
  world.net.dns.set(
    name,
    records.map(([type, data, ttl = 300]) => ({ name, type, data, ttl })),
  );
}

function scan(name, ...records) {
  publish(name, ...records);
  world.clock.advance({ seconds: 1 });
  return world.scan(name, 'dns');
}

const lines = ({ dns_records }) => dns_records.map(({ type, value }) => `${type} ${value}`);
const tokens = async (name) => (await getRow(world.app.store, domainSearch, { name }))!.dns_tokens;

async function history(domain) {
  const partitions = DNS_RECORD_TYPES.map((record_type) => ({ domain, record_type }));
  const rows = (await world.app.store.getPartitions(dnsRecords, partitions, 1000)).flat();
  return rows.map((row) => `${row.removed ? '-' : '+'} ${row.record_type} ${row.record_value}`);
}

describe('records', () => {
  test('come in a stable order and zone-file form', async () => {
    publish('_dmarc.full.test', ['TXT', 'v=DMARC1; p=reject'], ['TXT', 'unrelated']);
    const { step, facts } = await scan(
      'full.test',
      SOA(7),
      ['TXT', ['v=spf1 include:mail', '.test -all']],
      ['TXT', 'say "hé" \\ \0'],
      ['TXT', 'v=spf10 is not SPF'],
      MX(10, 'Backup.Mail.test'),
      MX(5, 'mx.mail.test'),
      ['NS', 'ns1.host.test'],
      ['CAA', { flags: 128, issuerCritical: true, tag: 'issue', value: 'ca.test' }],
      ['AAAA', '::1', 2 ** 31],
      A(2, 60),
      A(1),
      A(1),
    );
    expect(step.outcome).toBe('OK');
    expect(lines(facts)).toEqual([
      'A 127.0.1.1',
      'A 127.0.1.2',
      'AAAA ::1',
      'MX 5 mx.mail.test.',
      'MX 10 backup.mail.test.',
      'NS ns1.host.test.',
      String.raw`TXT "say \"h\195\169\" \\ \000"`,
      'TXT "v=spf1 include:mail.test -all"',
      'TXT "v=spf10 is not SPF"',
      'CAA 128 issue "ca.test"',
      'SOA ns1.host.test. admin.host.test. 7 7200 900 86400 60',
      'SPF "v=spf1 include:mail.test -all"',
      'DMARC "v=DMARC1; p=reject"',
    ]);
    expect(facts.dns_records.slice(0, 3).map(({ ttl }) => ttl)).toEqual([300, 60, 0]);
    expect(facts).toMatchObject({ spf: 'v=spf1 include:mail.test -all', dmarc: 'v=DMARC1; p=reject' });
    expect(await tokens('full.test')).toEqual(
      expect.arrayContaining(['known:dmarc', 'dmarc:reject', 'record:caa', 'mail:true', 'dns-exists:true']),
    );
    const rows = await world.app.store.range(
      dnsRecords,
      { domain: 'full.test', record_type: 'A' },
      { limit: 9 },
    );
    expect(rows[1]).toMatchObject({ ttl: 60, record_class: 'IN', removed: false });
  });

  test("behind an alias are the target's, but mail policy follows it", async () => {
    publish('edge.cdn.test', A(1), SOA(1), ['NS', 'ns.cdn.test'], MX(0, '.'), ['TXT', 'v=spf1 -all']);
    publish('_dmarc.app.client.test', ['CNAME', 'policy.vendor.test']);
    publish('policy.vendor.test', ['TXT', 'v=DMARC1; p=none']);
    const { facts } = await scan('app.client.test', ['CNAME', 'edge.cdn.test']);
    expect(lines(facts)).toEqual(['CNAME edge.cdn.test.', 'SPF "v=spf1 -all"', 'DMARC "v=DMARC1; p=none"']);
    expect(facts.accepts_mail).toBe(false);
  });

  test('of an alias that leads nowhere still exist', async () => {
    const { facts } = await scan('dangling.test', ['CNAME', 'gone.test']);
    expect(facts).toMatchObject({ dns_name_exists: true, accepts_mail: false });
    expect(lines(facts)).toEqual(['CNAME gone.test.']);
  });

  test('too large for UDP come over TCP, and are capped', async () => {
    const huge = (end) => ['TXT', [...Array(100).fill(Buffer.alloc(250, 1)), end]];
    const many = Array.from({ length: 200 }, (_, index) => A(index));
    const { facts } = await scan('big.test', huge('a'), huge('b'), ...many);
    const texts = facts.dns_records.filter(({ type }) => type === 'TXT');
    expect(texts).toHaveLength(2);
    for (const { value } of texts) {
      expect(value).toMatch(/^"(\\001)+" ; cut from 25001 bytes/);
      expect(value.length).toBeLessThanOrEqual(4096);
    }
    expect(facts.dns_records).toHaveLength(102);
    const again = await scan('big.test', ...many.toReversed(), huge('b'), huge('a'));
    expect(again.facts.dns_records).toEqual(facts.dns_records);
  });

  test('of a name too long to have a DMARC record are read', async () => {
    const name = `${`${'a'.repeat(61)}.`.repeat(4)}test`;
    expect((await scan(name, A(1))).facts).toMatchObject({ dns_name_exists: true, dmarc: null });
  });

  test('that give two DMARC policies give none', async () => {
    publish('_dmarc.twice.test', ['TXT', 'v=DMARC1; p=reject'], ['TXT', 'v=DMARC1; p=none']);
    await scan('twice.test', A(1));
    expect(await tokens('twice.test')).toContain('dmarc:invalid');
  });
});

test.for([
  ['exchange', [MX(10, 'mx.test')], true],
  ['implicit', [A(1)], true],
  ['implicit6', [['AAAA', '::1']], true],
  ['null', [A(1), MX(0, '.')], false],
  ['mixed', [MX(0, '.'), MX(10, 'mx.test')], true],
  ['nothing', [['TXT', 'only text']], false],
])('accepting mail: %s', async ([name, records, expected]) => {
  expect((await scan(`mail-${name}.test`, ...records)).facts.accepts_mail).toBe(expected);
});

describe('history and changes', () => {
  test('ignore TTLs, order and serials', async () => {
    await scan('calm.test', A(1), A(2), SOA(1));
    const before = await history('calm.test');
    const { facts } = await scan('calm.test', A(2, 17), A(1, 17), SOA(2));
    expect(lines(facts).at(-1)).toContain(' 2 7200');
    expect(await history('calm.test')).toEqual(before);
    expect(await world.changes('calm.test')).toEqual([]);
  });

  test('take a rotating pool for no event, and a move for one', async () => {
    await scan('pool.test', A(1), A(2));
    await scan('pool.test', A(2), A(3));
    await scan('pool.test', A(3));
    expect(await world.changes('pool.test')).toEqual([]);
    await scan('pool.test', A(9));
    expect(await world.changes('pool.test')).toEqual([
      { kind: 'dns', subject: 'A', before: '127.0.1.3', after: '127.0.1.9' },
    ]);
  });

  test('take a pool that hands out one address at a time for no event', async () => {
    const steady = ['AAAA', '2001:db8::1'];
    for (const last of [1, 2, 3, 4, 4, 4, 1]) await scan('turns.test', A(last), steady);
    expect(await world.changes('turns.test')).toEqual([]);
  });

  test('record what appears, goes and returns', async () => {
    for (const host of ['a', 'b', 'a']) await scan('move.test', MX(1, `${host}.test`));
    expect(await history('move.test')).toEqual(
      ['+ MX 1 a', '- MX 1 a', '+ MX 1 a', '+ MX 1 b', '- MX 1 b'].map((line) => `${line}.test.`),
    );
  });

  test('tell of a new SPF policy once', async () => {
    await scan('policy.test', ['TXT', 'v=spf1 ~all']);
    await scan('policy.test', ['TXT', 'v=spf1 -all']);
    expect(await world.changes('policy.test')).toMatchObject([{ subject: 'SPF', after: '"v=spf1 -all"' }]);
  });

  test('record a name that stops existing', async () => {
    await scan('lapsed.test', SOA(1));
    await scan('lapsed.test', SOA(2));
    const { step, facts } = await scan('lapsed.test');
    expect(step.outcome).toBe('OK');
    expect(facts).toMatchObject({ dns_name_exists: false, dns_records: [], accepts_mail: false });
    const soa = 'SOA ns1.host.test. admin.host.test. 0 7200 900 86400 60';
    expect(await history('lapsed.test')).toEqual([`+ ${soa}`, `- ${soa}`]);
    expect(await world.changes('lapsed.test')).toContainEqual(
      expect.objectContaining({ kind: 'dns-exists', after: 'false' }),
    );
  });
});

describe('a look that tells nothing', () => {
  test.for([
    ['servfail', 'MX', 'dns-failure'],
    ['refused', '_dmarc', 'dns-unreachable'],
    ['nxdomain', 'MX', 'dns-failure'],
    ['silence', 'CAA', 'dns-timeout'],
  ])('invents no history: %s for %s', async ([fault, where, reasonCode]) => {
    const name = `${fault}.test`;
    const records = [A(1), MX(1, 'mx.test')];
    const before = await scan(name, ...records);
    world.net.dns.fault = (asked, type) => (type === where || asked.startsWith(where) ? fault : null);
    const { step, facts } = await scan(name, ...records);
    expect(step).toMatchObject({ outcome: 'FAILED', reasonCode });
    expect(facts).toEqual(before.facts);
    world.net.dns.fault = () => null;
    expect((await scan(name, ...records)).step.outcome).toBe('OK');
    expect(await history(name)).toEqual(['+ A 127.0.1.1', '+ MX 1 mx.test.']);
    expect(await world.changes(name)).toEqual([]);
  });

  test('is what a resolver gives that denies every name', async () => {
    for (const name of ['witness-1.test', 'witness-2.test']) {
      world.net.add({ name, handler: page('Up') });
      await world.scan(name, 'probe');
    }
    const before = await scan('innocent.test', A(1));
    world.net.dns.fault = () => 'nxdomain';
    const { step, facts } = await world.scan('innocent.test', 'dns');
    expect(step).toMatchObject({ outcome: 'FAILED', reasonCode: 'own-network' });
    expect(facts).toEqual(before.facts);
  });
});
