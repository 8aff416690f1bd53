import { filled, fold } from '../../analysis/businesses/listing.ts';
import type { Store } from '../../datasources/store/store.ts';
import { businessListings } from '../../datasources/tables/businesses.ts';
import type { Row } from '../../datasources/tables/table.ts';
import { ATTRIBUTIONS, type Business, BUSINESS_SOURCES, type Listing } from '../../model/business.ts';

export type ListingRow = Row<typeof businessListings>;

export const BLOCK_POSITIONS = 500;
export const POSITIONS_KEY = { name: 'listings' };

export function blockOf(position: number): number {
  return Math.floor(position / BLOCK_POSITIONS);
}

export function wordsOf({ name, address, categories }: Listing): string {
  return fold([name, address, ...categories].join(' '));
}

export function listingOf(row: ListingRow): Listing {
  const { address, website, phone, latitude, longitude, categories, queries } = row;
  return {
    ...{ name: row.name ?? '', address, website, phone, latitude, longitude, categories, queries },
    reviewsAverage: row.reviews_average,
    ratingCount: row.rating_count,
    openingHours: row.opening_hours,
  };
}

/** The columns that `business_listings` and `businesses` have in common. */
export function detailsOf(
  listing: Listing,
): Pick<
  ListingRow,
  | 'website'
  | 'phone'
  | 'latitude'
  | 'longitude'
  | 'categories'
  | 'reviews_average'
  | 'rating_count'
  | 'opening_hours'
> {
  const { website, phone, latitude, longitude, categories } = listing;
  return {
    ...{ website, phone, latitude, longitude, categories },
    reviews_average: listing.reviewsAverage,
    rating_count: listing.ratingCount,
    opening_hours: listing.openingHours,
  };
}

/** One business from its sources' rows; null without any. */
export function merge(unordered: ListingRow[]): Business | null {
  const rows = BUSINESS_SOURCES.flatMap((source) => unordered.filter((row) => row.source === source));
  const [first] = rows;
  if (first === undefined) return null;
  const listing = rows.map(listingOf).reduce(filled);
  const sources = rows.map(({ source }) => source);
  return {
    ...listing,
    id: first.id,
    position: first.position ?? 0,
    query: listing.queries[0] ?? null,
    domainName: rows.find(({ website }) => website !== null)?.domain ?? null,
    source: first.source,
    sources,
    attribution: sources.flatMap((source) => ATTRIBUTIONS[source] ?? []).join('; ') || null,
    seenAt: new Date(Math.max(...rows.map((row) => row.seen_at?.getTime() ?? 0))),
    expiresAt: first.expires_at,
  };
}

export function readRows(store: Store, ids: string[]): Promise<ListingRow[][]> {
  return store.getPartitions(
    businessListings,
    ids.map((id) => ({ id })),
    BUSINESS_SOURCES.length,
  );
}

/** The businesses that rows of an index point to, each once, without those that have gone or are elsewhere. */
export async function follow(
  store: Store,
  hints: { id: string | null; position: number }[],
): Promise<Business[]> {
  const distinct = [...new Map(hints.map(({ position, id }) => [position, id ?? '-']))];
  const rows = await readRows(
    store,
    distinct.map(([, id]) => id),
  );
  return rows.flatMap((held, index) => {
    const business = merge(held);
    return business !== null && business.position === distinct[index]?.[0] ? [business] : [];
  });
}
