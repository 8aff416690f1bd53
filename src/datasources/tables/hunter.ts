import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import { int, listOf, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

export const LINKS_BUCKET_MS = 10 * MINUTE_MS;
export const LINKS_WAIT_MS = 7 * DAY_MS;
// A day longer than they are read for, so that the reader never wades through expired rows.
export const LINKS_TTL_SECONDS = (LINKS_WAIT_MS + DAY_MS) / SECOND_MS;

/** What each scanned home page links to. Rows are emptied once taken, and never deleted: they expire. */
export const hunterLinks = defineTable({
  keyspace: 'domain_discovery',
  name: 'hunter_links',
  partitionKey: { bucket: int },
  clusteringKey: { found_at: timestamp, domain: text },
  columns: ownedBy('site', { hosts: listOf(text) }),
});

export function linksBucket(time: number): number {
  return Math.floor(time / LINKS_BUCKET_MS);
}
