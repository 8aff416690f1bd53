import type { Listing } from '../../model/business.ts';
import { type Area, isArea, termsOf } from '../../model/business-search.ts';
import { textOf, toListing } from './listing.ts';

export const OVERPASS_CAP = 2000;
export const OVERPASS_SECONDS = 60;
const KINDS = ['amenity', 'shop', 'office', 'craft', 'tourism', 'healthcare', 'leisure'];

/** The value at a path in foreign JSON. */
export function at(json: unknown, ...path: (string | number)[]): unknown {
  return path.reduce<unknown>((value, key) => (value as Record<string, unknown> | null)?.[key], json);
}

function members(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function readPlace(place: unknown): Listing | null {
  if (at(place, 'businessStatus') === 'CLOSED_PERMANENTLY') return null;
  const days = members(at(place, 'regularOpeningHours', 'weekdayDescriptions'));
  return toListing({
    name: at(place, 'displayName', 'text'),
    address: at(place, 'formattedAddress'),
    website: at(place, 'websiteUri'),
    phone: at(place, 'internationalPhoneNumber'),
    reviewsAverage: at(place, 'rating'),
    ratingCount: at(place, 'userRatingCount'),
    latitude: at(place, 'location', 'latitude'),
    longitude: at(place, 'location', 'longitude'),
    openingHours: days.flatMap((day) => textOf(day) ?? []).join('; '),
    categories: members(at(place, 'types')).filter(
      (type) => type !== 'point_of_interest' && type !== 'establishment',
    ),
  });
}

export function readElement(element: unknown): Listing | null {
  const tag = (key: string): string | null => textOf(at(element, 'tags', key), Infinity);
  const contact = (key: string): string | undefined => (tag(key) ?? tag(`contact:${key}`))?.split(';')[0];
  const line = (...keys: string[]): string => keys.flatMap((key) => tag(`addr:${key}`) ?? []).join(' ');
  const street = tag('addr:street') ? 'street' : 'place';
  return toListing({
    name: tag('name'),
    // A town alone is no address, and would make one business of a chain's branches.
    address:
      line(street) && [line('housenumber', street), line('city', 'postcode')].filter(Boolean).join(', '),
    website: contact('website'),
    phone: contact('phone'),
    latitude: at(element, 'lat') ?? at(element, 'center', 'lat'),
    longitude: at(element, 'lon') ?? at(element, 'center', 'lon'),
    openingHours: tag('opening_hours'),
    categories: [...KINDS, 'cuisine']
      .flatMap((key) => tag(key)?.split(';') ?? [])
      .filter((kind) => kind !== 'yes'),
  });
}

/** Only letters and digits of the words get in, so they can neither end a string nor act as a pattern. */
export function overpassQuery(words: string, { south, west, north, east }: Area): string {
  const kinds = KINDS.join('|');
  const terms = termsOf(words).map((term) => `[~"^(name|cuisine|${kinds})$"~"${term}",i]`);
  const box = [south, west, north, east].map((degrees) => degrees.toFixed(7)).join(',');
  const filters = `["name"][~"^(${kinds})$"~"."]${terms.join('')}`;
  return `[out:json][timeout:${OVERPASS_SECONDS}];nwr${filters}(${box});out center tags ${OVERPASS_CAP};`;
}

/** From degrees as numbers or text, in the order south, west, north, east. */
export function areaOf(...sides: unknown[]): Area | null {
  const [south = NaN, west = NaN, north = NaN, east = NaN] = sides.map((side) => Number(textOf(side) ?? NaN));
  const area = { south, west, north, east };
  return isArea(area) ? area : null;
}
