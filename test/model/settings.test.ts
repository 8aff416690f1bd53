import { expect, test } from 'vitest';
import { SetupError } from '../../src/model/errors.ts';
import { allSettings, readSettings } from '../../src/model/settings.ts';

const read = (values) =>
  readSettings(Object.fromEntries(Object.entries(values).map(([name, text]) => [`BLUEFROG_${name}`, text])));

test('the defaults are local and closed, and a blank value takes them', () => {
  const defaults = readSettings({ PATH: '/bin' });
  expect(defaults).toMatchObject({ host: '127.0.0.1', port: 4000, store: 'sqlite', adminToken: null });
  expect(defaults).toMatchObject({ allowNetworks: [], corsOrigins: [], dnsServers: [], extraCaFile: null });
  expect(readSettings(Object.fromEntries(allSettings().map(({ variable }) => [variable, ' '])))).toEqual(
    defaults,
  );
});

test('values are read as operators write them', () => {
  const settings = read({
    PORT: ' 0 ',
    STORE: 'Cassandra',
    CASSANDRA_TLS: 'TRUE',
    DNS_SERVERS: '127.0.0.1, 127.0.0.1:5353,::1,[::1],[::1]:54,',
    ALLOW_NETWORKS: '10.0.0.0/8,127.0.0.1,::1',
    PORT_MAP: '80:18080, 443 : 18443',
    CORS_ORIGINS: 'https://App.example.com/,*',
    FLOOR_HOURS: 'dns:12',
  });
  expect(settings).toMatchObject({
    port: 0,
    store: 'cassandra',
    cassandra: { tls: true },
    allowNetworks: ['10.0.0.0/8', '127.0.0.1/32', '::1/128'],
    corsOrigins: ['https://app.example.com', '*'],
  });
  expect(settings.dnsServers.map(({ address, port }) => `${address} ${port}`)).toEqual([
    '127.0.0.1 53',
    '127.0.0.1 5353',
    '::1 53',
    '::1 53',
    '::1 54',
  ]);
  expect(Object.fromEntries([...settings.portMap, ...settings.floorHours])).toEqual({
    80: 18080,
    443: 18443,
    dns: 12,
  });
});

test.for([
  ...['-1', '65536', '80.5', '1e3', 'http'].map((text) => ['PORT', text]),
  ...['dns.test', '127.0.0.1:0', '127.0.0.1:x', '[::1', '::1]:53'].map((text) => ['DNS_SERVERS', text]),
  ...['10.0.0.0/33', '::/129', '10.0.0/8', '10.0.0.0/', 'fe80::1%a.b/64'].map((text) => [
    'ALLOW_NETWORKS',
    text,
  ]),
  ...['80', '80:0', '80:1:2'].map((text) => ['PORT_MAP', text]),
  ...['example.com', 'https://example.com/app', 'null'].map((text) => ['CORS_ORIGINS', text]),
  ['STORE', 'postgres'],
  ['CASSANDRA_TLS', 'yes'],
  ['CASSANDRA_KEYSPACE_PREFIX', 'a;b'],
  ['USER_AGENT', 'a\r\nb: c'],
  ['FLOOR_HOURS', 'dns:0'],
])('a bad %s is named: %j', ([name, text]) => {
  expect(() => read({ [name]: text })).toThrow(SetupError);
  expect(() => read({ [name]: text })).toThrow(`BLUEFROG_${name} must be`);
});

test('all problems come at once, unknown names too, and no secret is echoed', () => {
  const attempt = () => read({ PROT: '1', PORT: 'x', ADMIN_TOKEN: 'open sesame' });
  expect(attempt).toThrow(/BLUEFROG_PROT is not a setting.*BLUEFROG_PORT must.*BLUEFROG_ADMIN_TOKEN must/);
  expect(attempt).not.toThrow(/sesame/);
});
