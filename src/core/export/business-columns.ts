import type { Business } from '../../model/business.ts';
import type { Column, ColumnType } from '../../model/export.ts';

function column(name: string, type: ColumnType, field: keyof Business, isDefault = true): Column<Business> {
  return { name, heading: name, type, isDefault, of: (business) => business[field] };
}

/** Users' scripts rest on these: add to them, and never rename one or change the defaults. */
export const BUSINESS_COLUMNS: readonly Column<Business>[] = [
  column('id', 'TEXT', 'id', false),
  column('name', 'TEXT', 'name'),
  column('address', 'TEXT', 'address'),
  column('phone', 'DIGITS', 'phone'),
  column('website', 'TEXT', 'website'),
  column('domain', 'TEXT', 'domainName'),
  column('categories', 'LIST', 'categories'),
  column('reviews_average', 'NUMBER', 'reviewsAverage'),
  column('rating_count', 'NUMBER', 'ratingCount'),
  column('latitude', 'NUMBER', 'latitude', false),
  column('longitude', 'NUMBER', 'longitude', false),
  column('opening_hours', 'TEXT', 'openingHours', false),
  column('queries', 'LIST', 'queries', false),
  column('sources', 'LIST', 'sources', false),
  column('seen_at', 'TIME', 'seenAt', false),
  column('expires_at', 'TIME', 'expiresAt', false),
  column('attribution', 'TEXT', 'attribution'),
];
