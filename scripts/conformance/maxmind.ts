import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AsnResponse, CityResponse } from 'maxmind';
import ipaddr from 'ipaddr.js';
import { locate } from '../../src/datasources/geo/locate.ts';
import type { Suite } from '../conformance.ts';

function endsOf(network: string): string[] {
  const family = network.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4;
  return [family.networkAddressFromCIDR(network), family.broadcastAddressFromCIDR(network)].map(String);
}

function expectedOf(record: Partial<CityResponse & AsnResponse>, isCity: boolean): object {
  if (!isCity)
    return { asNumber: record.autonomous_system_number, asName: record.autonomous_system_organization };
  return {
    city: record.city?.names.en,
    region: record.subdivisions?.[0]?.iso_code,
    regionName: record.subdivisions?.[0]?.names.en,
    postalCode: record.postal?.code,
    country: record.country?.names.en,
    countryCode: record.country?.iso_code,
    continent: record.continent?.names.en,
    continentCode: record.continent?.code,
    timeZone: record.location?.time_zone,
    latitude: record.location?.latitude,
    longitude: record.location?.longitude,
  };
}

/** MaxMind's test databases against their source JSON, at the first and last address of each network. */
const maxmind: Suite = {
  name: 'MaxMind samples',

  async run(folder) {
    const path = (kind: string, extension: string): string =>
      join(folder, 'maxmind', `GeoLite2-${kind}-Test.${extension}`);
    const files = { cityFiles: [path('City', 'mmdb')], asnFiles: [path('ASN', 'mmdb')] };
    const results: (string | null)[] = [];
    for (const kind of ['City', 'ASN']) {
      const samples = JSON.parse(await readFile(path(kind, 'json'), 'utf8')) as Record<string, object>[];
      for (const [cidr, record] of samples.flatMap((sample) => Object.entries(sample))) {
        const misses = locate(files, endsOf(cidr)).flatMap(({ address, place, network }) => {
          const actual: Record<string, unknown> = { ...place, ...network };
          return Object.entries(expectedOf(record, kind === 'City'))
            .filter(([field, value]) => (actual[field] ?? null) !== (value ?? null))
            .map(([field, value]) => `${address} ${field}: expected ${value}, got ${String(actual[field])}`);
        });
        results.push(misses[0] ?? null);
      }
    }
    return results;
  },
};

export default maxmind;
