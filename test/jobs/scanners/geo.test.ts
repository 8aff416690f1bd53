import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import geo from '../../../src/jobs/scanners/geo.ts';
import { useApi } from '../../support/api.ts';
import { mmdb } from '../../support/mmdb.ts';
import { scratchFolder } from '../../support/stores.ts';

// Only geo is ever requested, and it connects to none of these addresses.
const world = useApi();
afterEach(() => void (world.net.dns.fault = () => null));

function point(name: string, ...addresses: string[]) {
  world.net.dns.set(
    name,
    addresses.map((data) => ({ name, type: data.includes(':') ? 'AAAA' : 'A', data })),
  );
}

function file(bytes: Buffer | string) {
  const path = join(scratchFolder(), 'data.mmdb');
  writeFileSync(path, bytes);
  return path;
}

async function appWith(city: string, asn = '') {
  const app = await world.openApp({ BLUEFROG_GEO_CITY_FILES: city, BLUEFROG_GEO_ASN_FILES: asn });
  onTestFinished(() => app.close());
  return app;
}

async function hosting(name: string) {
  const { data, errors } = await world.admin.post(`{ domain(name: "${name}") { hosting {
    ipAddress countryCode country continentCode continent region regionName city postalCode
    latitude longitude timeZone asNumber asName isp organization } } }`);
  expect(errors).toBeUndefined();
  return data.domain.hosting;
}

const LEEDS = {
  city: { names: { en: 'Leeds' } },
  continent: { code: 'EU', names: { en: 'Europe' } },
  country: { iso_code: 'GB', names: { en: 'United Kingdom' } },
  registered_country: { iso_code: 'FR' },
  location: { latitude: 53.75, longitude: -1.5, time_zone: 'Europe/London' },
  postal: { code: 'LS1' },
  subdivisions: [{ iso_code: 'ENG', names: { en: 'England' } }],
};
const CITY = mmdb('GeoLite2-City', 6, { '192.0.2.0/24': LEEDS, '2001:db8::/32': LEEDS });
const AS = { autonomous_system_number: 4_200_000_001, autonomous_system_organization: 'Moor Hosting' };
const ASN = mmdb('GeoLite2-ASN', 6, { '192.0.2.0/24': AS, '2001:db8::/32': AS });

test.each(['8.8.8.8', '2001:4860:4860::8888', '::ffff:808:808'])(
  'the bundled data knows %s',
  async (address) => {
    point('bundled.test', address);
    await world.scan('bundled.test', 'geo');
    expect(await hosting('bundled.test')).toMatchObject({
      ipAddress: address,
      countryCode: 'US',
      country: 'United States',
      continent: 'North America',
      asNumber: 15169,
      asName: expect.stringContaining('Google'),
      city: null,
    });
  },
);

test.each(['192.0.2.7', '2001:db8::7'])("the operator's files fill every column for %s", async (address) => {
  point('www.own.test', address);
  await world.scan('own.test', 'geo', await appWith(file(CITY), file(ASN)));
  expect(await hosting('own.test')).toEqual({
    ...{
      ipAddress: address,
      countryCode: 'GB',
      country: 'United Kingdom',
      continentCode: 'EU',
      continent: 'Europe',
    },
    ...{ region: 'ENG', regionName: 'England', city: 'Leeds', postalCode: 'LS1', timeZone: 'Europe/London' },
    ...{ latitude: 53.75, longitude: -1.5, asNumber: 4_200_000_001 },
    ...{ asName: 'Moor Hosting', isp: 'Moor Hosting', organization: 'Moor Hosting' },
  });
});

test('flat records are read, and an IPv4 file is not asked about IPv6', async () => {
  const lyon = {
    city: 'Lyon',
    country_code: 'FR',
    state1: 'Rhône',
    latitude: 45.75,
    longitude: 4.85,
    timezone: '',
  };
  // 32.1.13.184 has the first 32 bits of 2001:db8::.
  const app = await appWith(file(mmdb('city ipv4', 4, { '192.0.2.0/24': lyon, '32.1.13.0/24': lyon })));
  point('flat.test', '192.0.2.7');
  expect((await world.scan('flat.test', 'geo', app)).facts).toMatchObject({
    ...{
      city: 'Lyon',
      region_name: 'Rhône',
      country: 'France',
      continent_code: 'EU',
      time_zone: 'Europe/Paris',
    },
  });
  point('flat.test', '2001:db8::7');
  const { step, facts } = await world.scan('flat.test', 'geo', app);
  expect(step.outcome).toBe('OK');
  expect(facts).toMatchObject({
    hosting_ip_address: '2001:db8::7',
    city: null,
    country_code: null,
    lat: null,
  });
  expect(geo.searchValues(facts).geo_tokens).toEqual([]);
  expect(geo.searchValues({ ...facts, hosting_ip_address: null }).geo_tokens).toEqual([
    'known:hosting-country',
    'known:hosting-continent',
    'known:as',
  ]);
});

test('a pool that spans two networks is no move', async () => {
  for (const address of ['8.8.8.8', '1.0.0.1', '8.8.8.8', '1.0.0.1']) {
    point('turns.test', address);
    await world.scan('turns.test', 'geo');
  }
  expect((await world.changes('turns.test')).filter(({ kind }) => kind.startsWith('hosting'))).toEqual([]);
});

test('a resolver fault changes nothing, a move is a change, and a name that has gone is a finding', async () => {
  world.net.dns.fault = () => 'servfail';
  await world.scan('moves.test', 'geo');
  expect(await hosting('moves.test')).toBeNull();
  world.net.dns.fault = () => null;
  for (const addresses of [['8.8.8.8', '8.8.4.4'], ['8.8.8.8'], ['1.0.0.1']]) {
    point('moves.test', ...addresses);
    await world.scan('moves.test', 'geo');
  }
  const moves = (await world.changes('moves.test')).filter(({ kind }) => kind === 'hosting-network');
  expect(moves).toMatchObject([{ before: '15169', after: '13335' }]);

  world.net.dns.fault = () => 'servfail';
  expect(await world.scan('moves.test', 'geo')).toMatchObject({
    step: { outcome: 'FAILED', reasonCode: 'dns-failure' },
    facts: { as_name: 'Cloudflare, Inc.' },
  });
  world.net.dns.fault = () => 'nxdomain';
  await world.scan('moves.test', 'geo');
  expect(await hosting('moves.test')).toMatchObject({ ipAddress: null, asNumber: null });
});

test.each([
  ['missing', () => join(scratchFolder(), 'none.mmdb'), 'is missing'],
  ['a folder', scratchFolder, 'is not a file'],
  ['empty', () => file(''), 'is corrupt'],
  ['cut short', () => file(CITY.subarray(0, 500)), 'is corrupt'],
  ['headless', () => file(CITY.subarray(500)), 'is corrupt'],
  ['of the other kind', () => file(ASN), 'is a GeoLite2-ASN database'],
])('a file that is %s is named, and earlier values stay', async (_, make, problem) => {
  point('kept.test', '8.8.8.8');
  await world.scan('kept.test', 'geo');
  const path = make();
  const app = await appWith(path);
  await expect(geo.verify!(app.settings)).rejects.toThrow(`${path} ${problem}`);
  expect(await world.scan('kept.test', 'geo', app)).toMatchObject({
    step: { outcome: 'SKIPPED', reasonCode: 'data-file', reason: expect.stringContaining(path) },
    facts: { as_number: 15169 },
  });
});

test('a repaired file is used without a restart', async () => {
  const path = file('Not found');
  const app = await appWith(path);
  point('mended.test', '192.0.2.7');
  expect((await world.scan('mended.test', 'geo', app)).step.outcome).toBe('SKIPPED');
  writeFileSync(path, CITY);
  expect((await world.scan('mended.test', 'geo', app)).facts.city).toBe('Leeds');
  expect(await geo.verify!(app.settings)).toContain(path);
});
