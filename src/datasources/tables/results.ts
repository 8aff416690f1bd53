import type { StoredChangeKind } from '../../model/changes.ts';
import type { Outcome } from '../../model/outcome.ts';
import { NUMBER_COLUMNS, TEXT_COLUMNS, TOKEN_COLUMNS } from '../../model/search.ts';
import { bigint, int, oneOf, text, textSet, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'domain_discovery';

export const domainChecks = defineTable({
  keyspace,
  name: 'domain_checks',
  partitionKey: { domain: text },
  clusteringKey: { scanner: text },
  columns: ownedBy('commit', {
    outcome: oneOf<Outcome>(),
    reason_code: text,
    reason: text,
    checked_at: timestamp,
    succeeded_at: timestamp,
    version: bigint,
  }),
});

/** `domain` is a target's id, and `since` the time of the look before the change. */
export const domainChanges = defineTable({
  keyspace,
  name: 'domain_changes',
  partitionKey: { domain: text, year: int },
  clusteringKey: { detected_at: timestamp, id: text },
  columns: ownedBy('commit', {
    scanner: text,
    kind: oneOf<StoredChangeKind>(),
    subject: text,
    old_value: text,
    new_value: text,
    since: timestamp,
  }),
});

/** The search projection: one narrow row per domain. Each scanner replaces its own cells whole. */
export const domainSearch = defineTable({
  keyspace,
  name: 'domain_search',
  partitionKey: { name: text },
  columns: {
    ...ownedBy('intake', {
      tld: text,
      name_key: bigint,
      audience: textSet,
      source: text,
      first_seen_at: timestamp,
    }),
    ...ownedBy('probe', { probe_tokens: textSet, last_checked_at: timestamp }),
    ...ownedBy('dns', { dns_tokens: textSet }),
    ...ownedBy('tls', { tls_tokens: textSet, certificate_expires_at: timestamp }),
    ...ownedBy('site', { site_tokens: textSet }),
    ...ownedBy('whois', {
      whois_tokens: textSet,
      registered_at: timestamp,
      registration_expires_at: timestamp,
    }),
    ...ownedBy('geo', { geo_tokens: textSet }),
    ...ownedBy('classify', { classify_tokens: textSet }),
    ...ownedBy('tags', { tags_tokens: textSet }),
    ...ownedBy('lighthouse', {
      mobile_performance_score: int,
      mobile_accessibility_score: int,
      mobile_best_practices_score: int,
      mobile_seo_score: int,
      desktop_performance_score: int,
      desktop_accessibility_score: int,
      desktop_best_practices_score: int,
      desktop_seo_score: int,
    }),
    ...ownedBy('carbon', { carbon_tokens: textSet }),
    ...ownedBy('derived', { tech_tokens: textSet }),
  },
  indexed: [
    'name_key',
    ...TEXT_COLUMNS,
    ...TOKEN_COLUMNS.filter((column) => column !== 'audience'),
    ...NUMBER_COLUMNS,
  ],
});
