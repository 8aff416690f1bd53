import type { ProcessRole } from '../../model/workers.ts';
import { double, int, listOf, mapOf, oneOf, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

export const ALL_PROCESSES = { fleet: 'all' };

/** Each running server rewrites its row, which expires soon after it stops. No work depends on it. */
export const processes = defineTable({
  keyspace: 'domain_discovery',
  name: 'processes',
  partitionKey: { fleet: text },
  clusteringKey: { id: text },
  columns: ownedBy('jobs', {
    host: text,
    roles: listOf(oneOf<ProcessRole>()),
    started_at: timestamp,
    seen_at: timestamp,
    /** By lane: how many visits it can run at once. */
    slots: mapOf(int),
    /** By scanner, since it started. */
    runs: mapOf(double),
    seconds: mapOf(double),
  }),
});
