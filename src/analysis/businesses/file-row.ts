import type { Listing } from '../../model/business.ts';
import { quote, Refusal } from '../../model/errors.ts';
import { textOf, toListing } from './listing.ts';

/** The header names of the original scraper, gosom/google-maps-scraper and their kin. */
export const COLUMNS = {
  name: ['name', 'title', 'business name'],
  address: ['address', 'full address', 'formatted address'],
  website: ['website', 'site', 'website url'],
  phone: ['phone', 'phone number', 'telephone'],
  reviewsAverage: ['reviews average', 'review rating', 'rating', 'average rating', 'total score'],
  ratingCount: ['rating count', 'review count', 'reviews count'],
  latitude: ['latitude', 'lat', 'location/lat'],
  longitude: ['longitude', 'longtitude', 'lng', 'lon', 'location/lng'],
  openingHours: ['opening hours', 'open hours', 'working hours'],
  categories: ['categories', 'category', 'category name'],
  queries: ['query', 'search string', 'keyword'],
} as const;
export type FileField = keyof typeof COLUMNS;

const NOTHING = /^(?:none|null|nan|n\/a|#n\/a|-|no website|not available|\{\}|\[\])$/i;

function refuse(field: FileField, text: string, expected: string): Refusal {
  return new Refusal('INVALID', `${COLUMNS[field][0]} must be ${expected}, not ${quote(text)}.`);
}

/** These are all below 1,000, so a comma or a dot can only be the decimal mark. */
function decimal(field: FileField, text: string | null, min: number, max: number): number | null {
  if (text === null) return null;
  const plain = text.normalize('NFKC').replace('−', '-').replace(',', '.');
  const number = /^[+-]?\d*\.?\d+(?:e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  if (number >= min && number <= max) return number;
  throw refuse(field, text, `a number from ${min} to ${max}`);
}

/** A count is whole, so a mark before three digits can only part thousands. pandas writes 12 as 12.0. */
function count(text: string | null): number | null {
  if (text === null) return null;
  const digits = /^\(?(\d{1,9}|[1-9]\d{0,2}(?:[,. '’]\d{3}){1,2})(?:[.,]00?)?\)?$/.exec(
    text.normalize('NFKC'),
  )?.[1];
  if (digits === undefined) throw refuse('ratingCount', text, 'a whole number');
  return Number(digits.replace(/\D/g, ''));
}

function structured(value: unknown): unknown {
  try {
    return typeof value === 'string' && /^[[{]/.test(value) ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function hoursOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const line = (times: unknown): string =>
    [times]
      .flat()
      .flatMap((time) => textOf(time) ?? [])
      .join(', ');
  const days = Array.isArray(value)
    ? value.map(line)
    : Object.entries(value).map(([day, times]) => `${day}: ${line(times)}`);
  return days.filter(Boolean).join('; ');
}

function categoriesOf(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  // Python and cqlsh write lists with single quotes.
  const quoted = /^\[\s*['"](.*)['"]\s*\]$/s.exec(value)?.[1];
  return quoted?.split(/['"], ?['"]/) ?? value.split(/[,;|]/);
}

/** Throws a Refusal that names the value at fault. */
export function readFileRow(fields: Partial<Record<FileField, unknown>>, query: string | null): Listing {
  const cell = (field: FileField): string | null => {
    const text = textOf(fields[field], Infinity);
    return text === null || NOTHING.test(text) ? null : text;
  };
  const whole = (field: FileField): unknown =>
    typeof fields[field] === 'object' ? fields[field] : structured(cell(field));
  const website = cell('website');
  const listing = toListing({
    name: fields.name,
    address: cell('address'),
    website,
    // Spreadsheets keep a plus sign from starting a formula with an apostrophe.
    phone: cell('phone')?.replace(/^'/, ''),
    reviewsAverage: decimal('reviewsAverage', cell('reviewsAverage'), 0, 5),
    ratingCount: count(cell('ratingCount')),
    latitude: decimal('latitude', cell('latitude'), -90, 90),
    longitude: decimal('longitude', cell('longitude'), -180, 180),
    openingHours: hoursOf(whole('openingHours')),
    categories: categoriesOf(whole('categories')),
    queries: cell('queries') ?? query,
  });
  if (listing === null) throw new Refusal('INVALID', 'It has no name.');
  // Such a row is a footer or a note.
  if (Object.keys(fields).length === 1) throw new Refusal('INVALID', `It holds only ${quote(listing.name)}.`);
  if (website !== null && listing.website === null) throw refuse('website', website, 'a web address');
  return listing;
}
