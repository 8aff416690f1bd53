import { bigint, boolean, listOf, mapOf, oneOf, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

/** Where each feed and job stands. Changed only by compare-and-set. */
export const backgroundJobs = defineTable({
  keyspace: 'domain_discovery',
  name: 'background_jobs',
  partitionKey: { name: text },
  columns: ownedBy('jobs', {
    revision: text,
    is_paused: boolean,
    /** A run that an admin asked for, and that has not begun. */
    requested: oneOf<'real' | 'dry'>(),
    owner: text,
    lease_until: timestamp,
    is_dry_run: boolean,
    started_at: timestamp,
    /** Null while a run is unfinished: the next owner then resumes it. */
    finished_at: timestamp,
    retry_at: timestamp,
    cursor: mapOf(text),
    counts: mapOf(bigint),
    report: listOf(text),
    lag_ms: bigint,
    last_error: text,
    last_error_at: timestamp,
  }),
});
