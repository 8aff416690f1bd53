import tzLookup from '@photostructure/tz-lookup';
import { continents, countries } from 'countries-list';
import type { Network, Place } from '../../model/hosting.ts';

const MAX_TEXT_LENGTH = 200;
const MAX_AS_NUMBER = 2 ** 32 - 1;

const COUNTRIES: Partial<Record<string, { name: string; continent: string }>> = countries;
const CONTINENTS: Partial<Record<string, string>> = continents;

function at(record: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Record<string, unknown> | null)?.[key], record);
}

/** The first of the paths that holds text. Flat files write an unknown value as ''. */
function textAt(record: unknown, ...paths: string[]): string | null {
  for (const value of paths.map((path) => at(record, path))) {
    if (typeof value === 'string' && value.trim())
      return value.trim().slice(0, MAX_TEXT_LENGTH).toWellFormed();
  }
  return null;
}

function coordinatesOf(record: unknown): [latitude: number, longitude: number] | null {
  const [latitude, longitude] = ['latitude', 'longitude'].map(
    (name) => at(record, `location.${name}`) ?? at(record, name),
  );
  if (typeof latitude !== 'number' || typeof longitude !== 'number') return null;
  // 0,0 is how files say "unknown".
  const isReal =
    Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
  return isReal ? [latitude, longitude] : null;
}

function unlessEmpty<T extends object>(values: T): T | null {
  return Object.values(values).some((value) => value !== null) ? values : null;
}

/** Reads MaxMind's nested record or a flat one. `registered_country` is the holder's seat, so is not read. */
export function placeOf(record: unknown): Place | null {
  const code = textAt(record, 'country.iso_code', 'country_code')?.toUpperCase() ?? '';
  const countryCode = /^[A-Z]{2}$/.test(code) && code !== 'ZZ' ? code : null;
  const country = COUNTRIES[countryCode ?? ''];
  const continentCode = textAt(record, 'continent.code') ?? country?.continent ?? null;
  const coordinates = coordinatesOf(record);
  const city = textAt(record, 'city.names.en', 'city');
  // Without a city, the coordinates are only the middle of a country.
  const zoneOfCity = city && coordinates && tzLookup(...coordinates);
  return unlessEmpty({
    city,
    region: textAt(record, 'subdivisions.0.iso_code'),
    regionName: textAt(record, 'subdivisions.0.names.en', 'state1'),
    postalCode: textAt(record, 'postal.code', 'postcode'),
    country: textAt(record, 'country.names.en') ?? country?.name ?? null,
    countryCode,
    continent: textAt(record, 'continent.names.en') ?? textAt(CONTINENTS, continentCode ?? ''),
    continentCode,
    timeZone: textAt(record, 'location.time_zone', 'timezone') ?? zoneOfCity,
    latitude: coordinates?.[0] ?? null,
    longitude: coordinates?.[1] ?? null,
  });
}

/** Only ISP files tell the provider and the customer apart from the AS's holder. */
export function networkOf(record: unknown): Network | null {
  const traits = at(record, 'traits') ?? record;
  const number = at(traits, 'autonomous_system_number');
  const isNumber = typeof number === 'number' && Number.isInteger(number);
  const asName = textAt(traits, 'autonomous_system_organization');
  return unlessEmpty({
    asNumber: isNumber && number > 0 && number <= MAX_AS_NUMBER ? number : null,
    asName,
    isp: textAt(traits, 'isp') ?? asName,
    organization: textAt(traits, 'organization') ?? asName,
  });
}
