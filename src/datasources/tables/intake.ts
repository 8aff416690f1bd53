import { bigint, int, listOf, text } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'domain_discovery';

/** Discovered names that wait for their first scan. `position` counts the names before the batch. */
export const discoveryBacklog = defineTable({
  keyspace,
  name: 'discovery_backlog',
  partitionKey: { position: bigint },
  columns: ownedBy('intake', { revision: text, size: int, names: listOf(text) }),
});

/** Counts that every process shares: the two ends of the backlog, and each day's new names. */
export const discoveryCounters = defineTable({
  keyspace,
  name: 'discovery_counters',
  partitionKey: { name: text },
  columns: ownedBy('intake', { revision: text, value: bigint }),
});

/** Where an unfinished import of an original cluster stands, as JSON. Changed only by compare-and-set. */
export const originalImports = defineTable({
  keyspace,
  name: 'original_imports',
  partitionKey: { source: text },
  columns: ownedBy('intake', { revision: text, progress: text }),
});
