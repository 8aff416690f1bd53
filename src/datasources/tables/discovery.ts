import { boolean, float, int, listOf, mapOf, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'domain_discovery';

export const DOMAIN_STATUS = { new: 0, visited: 1, unreachable: 3 } as const;

export const domains = defineTable({
  keyspace,
  name: 'domains',
  partitionKey: { domain: text },
  columns: {
    ...ownedBy('intake', {
      created_at: timestamp,
      source: text,
      first_certstream_seen: timestamp,
      notes: text,
      depth: int,
    }),
    ...ownedBy('probe', { status: int, last_attempted: timestamp, variation_success_json: text }),
  },
});

/** A row is added when a variation's result changes. */
export const domainVariations = defineTable({
  keyspace,
  name: 'domain_variations',
  partitionKey: { domain: text },
  clusteringKey: { variation: text, attempted_at: timestamp },
  columns: {
    ...ownedBy('probe', {
      success: boolean,
      status_code: int,
      final_url: text,
      redirect_count: int,
      response_headers: mapOf(text),
      ip_address: text,
    }),
    ...ownedBy('screenshot', { screenshot_path: text }),
  },
});

export const certstreamDomains = defineTable({
  keyspace,
  name: 'certstream_domains',
  partitionKey: { domain: text },
  columns: ownedBy('intake', { first_seen: timestamp, cert_seen_at: timestamp }),
});

/** A row is added when a record appears, and one with `removed` set when it goes. */
export const dnsRecords = defineTable({
  keyspace,
  name: 'dns_records',
  partitionKey: { domain: text, record_type: text },
  clusteringKey: { record_value: text, scan_date: timestamp },
  columns: ownedBy('dns', { ttl: int, record_class: text, removed: boolean }),
});

export const businesses = defineTable({
  keyspace,
  name: 'businesses',
  partitionKey: { name: text },
  clusteringKey: { address: text },
  columns: ownedBy('businesses', {
    website: text,
    phone: text,
    reviews_average: float,
    query: text,
    latitude: float,
    longitude: float,
    rating_count: int,
    opening_hours: text,
    categories: listOf(text),
    source: text,
  }),
});
