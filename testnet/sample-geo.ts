import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { mmdb } from './mmdb.ts';
import { TOWN } from './samples/businesses.ts';

const PLACE = {
  city: { names: { en: TOWN.name } },
  subdivisions: [{ iso_code: 'ENG', names: { en: 'England' } }],
  postal: { code: 'FM1' },
  country: { iso_code: 'GB' },
  location: { latitude: 50.05, longitude: -4.1, time_zone: 'Europe/London' },
};
// This number is reserved for documentation.
const NETWORK = { autonomous_system_number: 64496, autonomous_system_organization: 'Testnet Hosting' };

/** Writes GeoIP files that place loopback on the testnet's map, and gives the settings that name them. */
export async function writeSampleGeo(folder: string): Promise<Record<string, string>> {
  const [city, asn] = [join(folder, 'city.mmdb'), join(folder, 'asn.mmdb')];
  await writeFile(city, mmdb('Testnet-City', 4, { '127.0.0.0/8': PLACE }));
  await writeFile(asn, mmdb('Testnet-ASN', 4, { '127.0.0.0/8': NETWORK }));
  return { BLUEFROG_GEO_CITY_FILES: city, BLUEFROG_GEO_ASN_FILES: asn };
}
