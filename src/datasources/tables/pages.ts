import { boolean, text, timestamp } from './column-types.ts';
import { auditColumns } from './domain-columns/audits.ts';
import { defineTable, ownedBy } from './table.ts';

/** The current facts on each page that a user tracks, or has had scanned. */
export const pageFacts = defineTable({
  keyspace: 'domain_discovery',
  name: 'page_facts',
  partitionKey: { target: text },
  columns: {
    ...ownedBy('pages', { domain: text, is_tracked: boolean, named_at: timestamp }),
    ...auditColumns,
  },
});

export const trackedPages = defineTable({
  keyspace: 'profiles',
  name: 'tracked_pages',
  partitionKey: { uid: text, domain: text },
  clusteringKey: { url: text },
  columns: {},
});
