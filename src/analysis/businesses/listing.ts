import { createHash } from 'node:crypto';
import type { Listing } from '../../model/business.ts';
import { firstDistinct, tidy } from '../tidy.ts';
import { readWebsite } from './website.ts';

export const MAX_TEXT = 500;
const MAX_HOURS_TEXT = 1000;
const MAX_CATEGORIES = 30;
const MAX_QUERIES = 20;
const MAX_COUNT = 2 ** 31 - 1;

// prettier-ignore
const SHORT_FORMS = new Map(Object.entries({
  street: 'st', saint: 'st', road: 'rd', avenue: 'ave', av: 'ave', boulevard: 'blvd', bd: 'blvd', drive: 'dr', lane: 'ln',
  place: 'pl', square: 'sq', court: 'ct', terrace: 'ter', crescent: 'cres', highway: 'hwy', parkway: 'pkwy',
  suite: 'ste', floor: 'fl', north: 'n', south: 's', east: 'e', west: 'w',
  northeast: 'ne', northwest: 'nw', southeast: 'se', southwest: 'sw',
}));

/** A listing's values as a service or a file gave them, of any type. */
export type RawListing = Partial<Record<keyof Listing, unknown>>;

export function textOf(value: unknown, max = MAX_TEXT): string | null {
  const isText = typeof value === 'string' || typeof value === 'number';
  return isText ? tidy(String(value).replaceAll('\0', '').normalize(), max) : null;
}

function numberIn(value: unknown, min: number, max: number): number | null {
  return typeof value === 'number' && value >= min && value <= max ? value : null;
}

function textsOf(values: unknown, max: number): string[] {
  return firstDistinct(
    [values].flat().map((value) => textOf(value)),
    max,
  );
}

/** Keeps what can be stored and is in range. Null without a name. */
export function toListing(raw: RawListing): Listing | null {
  const name = textOf(raw.name);
  if (name === null) return null;
  const [latitude, longitude] = [numberIn(raw.latitude, -90, 90), numberIn(raw.longitude, -180, 180)];
  // Scrapers write zeros for a place and a rating that they do not know.
  const isPlaced = latitude !== null && longitude !== null && (latitude !== 0 || longitude !== 0);
  return {
    name,
    address: textOf(raw.address),
    website: readWebsite(textOf(raw.website, Infinity) ?? ''),
    phone: textOf(raw.phone),
    reviewsAverage: numberIn(raw.reviewsAverage, 0, 5) || null,
    ratingCount: Number.isInteger(raw.ratingCount) ? numberIn(raw.ratingCount, 0, MAX_COUNT) : null,
    latitude: isPlaced ? latitude : null,
    longitude: isPlaced ? longitude : null,
    openingHours: textOf(raw.openingHours, MAX_HOURS_TEXT),
    categories: textsOf(raw.categories, MAX_CATEGORIES),
    queries: textsOf(raw.queries, MAX_QUERIES),
  };
}

/** For comparing: without case, Latin accents or punctuation. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, '')
    .replaceAll('ß', 'ss')
    .replaceAll('ς', 'σ')
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim();
}

/** Its address, or else what tells it from a chain's other branches. */
export function whereabouts({ address, latitude, longitude, phone, website }: Listing): string {
  if (address !== null) return address;
  const mark = latitude === null ? (phone ?? website) : `${latitude.toFixed(3)}, ${longitude?.toFixed(3)}`;
  return mark === null ? '' : `(${mark})`;
}

/** Services differ in what they abbreviate. Shortening needs no guess at whether St is a street or a saint. */
function shortened(address: string): string {
  const words = fold(address)
    .replace(/ ?str(?:asse)?\b/g, 'str')
    .split(' ');
  return words.map((word) => SHORT_FORMS.get(word) ?? word).join(' ');
}

/** Listings with one id are one business. */
export function idOf(listing: Listing): string {
  const key = [fold(listing.name).replaceAll(' ', '') || listing.name, shortened(whereabouts(listing))];
  return createHash('sha256').update(key.join('\n')).digest('hex').slice(0, 24);
}

export function allQueries(...listings: Listing[]): string[] {
  const queries = listings.flatMap((listing) => listing.queries);
  const folded = queries.map(fold);
  return queries.filter((query, index) => folded.indexOf(fold(query)) === index).slice(0, MAX_QUERIES);
}

/** `first`, with its gaps filled from `second`. */
export function filled(first: Listing, second: Listing): Listing {
  return {
    name: first.name,
    address: first.address ?? second.address,
    website: first.website ?? second.website,
    phone: first.phone ?? second.phone,
    reviewsAverage: first.reviewsAverage ?? second.reviewsAverage,
    ratingCount: first.ratingCount ?? second.ratingCount,
    latitude: first.latitude ?? second.latitude,
    longitude: first.longitude ?? second.longitude,
    openingHours: first.openingHours ?? second.openingHours,
    categories: firstDistinct([...first.categories, ...second.categories], MAX_CATEGORIES),
    queries: allQueries(first, second),
  };
}
