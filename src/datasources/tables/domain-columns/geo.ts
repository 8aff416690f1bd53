import { bigint, float, listOf, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const geoColumns = ownedBy('geo', {
  geo_found_at: timestamp,
  hosting_ip_address: text,
  hosting_address_looks: listOf(text),
  // AS numbers are unsigned 32-bit, which an int cannot hold.
  as_number: bigint,
  as_name: text,
  isp: text,
  org: text,
  city: text,
  region: text,
  region_name: text,
  postal_code: text,
  country: text,
  country_code: text,
  continent: text,
  continent_code: text,
  time_zone: text,
  lat: float,
  lon: float,
});
