import type { BusinessSource } from '../../model/business.ts';
import type { Area, BusinessService, SearchState } from '../../model/business-search.ts';
import { bigint, boolean, double, int, listOf, oneOf, record, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'domain_discovery';
const source = oneOf<BusinessSource>();
const area = record<Area>('map_area', { south: double, west: double, north: double, east: double });

/** Each source has rows of its own, here and in the two indexes, so that one can expire and leave the others. */
export const businessListings = defineTable({
  keyspace,
  name: 'business_listings',
  partitionKey: { id: text },
  clusteringKey: { source },
  columns: ownedBy('businesses', {
    position: bigint,
    name: text,
    address: text,
    website: text,
    domain: text,
    phone: text,
    reviews_average: double,
    rating_count: int,
    latitude: double,
    longitude: double,
    opening_hours: text,
    categories: listOf(text),
    queries: listOf(text),
    seen_at: timestamp,
    expires_at: timestamp,
  }),
});

/** What filters read, in order of arrival. A block holds a fixed number of positions. Only a hint. */
export const businessIndex = defineTable({
  keyspace,
  name: 'business_index',
  partitionKey: { block: int },
  clusteringKey: { position: bigint, source },
  columns: ownedBy('businesses', { id: text, words: text, queries: listOf(text), has_website: boolean }),
});

/** Capped for each domain. Only a hint. */
export const businessesByDomain = defineTable({
  keyspace,
  name: 'businesses_by_domain',
  partitionKey: { domain: text },
  clusteringKey: { position: bigint, source },
  columns: ownedBy('businesses', { id: text }),
});

/** One row: how many positions have been handed out. Changed only by compare-and-set. */
export const businessPositions = defineTable({
  keyspace,
  name: 'business_positions',
  partitionKey: { name: text },
  columns: ownedBy('businesses', { revision: text, taken: bigint }),
});

/** One partition, which a limit on searches bounds. */
export const businessSearches = defineTable({
  keyspace,
  name: 'business_searches',
  partitionKey: { list: text },
  clusteringKey: { id: text },
  columns: ownedBy('businesses', {
    service: oneOf<BusinessService>(),
    words: text,
    place: text,
    area,
    every_hours: int,
    max_requests: int,
    created_at: timestamp,
  }),
});

/** A search's current or last run. Apart from the search, so that saving it cannot bring a deleted one back. */
export const businessSearchRuns = defineTable({
  keyspace,
  name: 'business_search_runs',
  partitionKey: { id: text },
  columns: ownedBy('businesses', {
    state: oneOf<SearchState>(),
    found_place: text,
    found_area: area,
    /** Still to search, the next one last. */
    tiles: listOf(area),
    page_token: text,
    tile_results: int,
    has_gaps: boolean,
    requests: int,
    results: int,
    added: int,
    failures: int,
    started_at: timestamp,
    finished_at: timestamp,
    retry_at: timestamp,
    last_error: text,
    last_error_at: timestamp,
  }),
});
