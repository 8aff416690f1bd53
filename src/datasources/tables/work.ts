import type { Lane, ScanStep } from '../../model/scan.ts';
import type { LastRun, Lease, Unfinished, WorkRequest } from '../../model/work.ts';
import { int, listOf, oneOf, record, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'domain_discovery';

const lastRun = record<LastRun>('last_run', {
  scanner: text,
  at: timestamp,
  failures: int,
  retryAt: timestamp,
});

const request = record<WorkRequest>('work_request', {
  scanId: text,
  userId: text,
  scanners: listOf(text),
  requestedAt: timestamp,
});

const unfinished = record<Unfinished>('unfinished_work', { scanner: text, resumeAt: timestamp, note: text });

const lease = record<Lease>('work_lease', { owner: text, until: timestamp, deadline: timestamp });

/** The truth about a domain's work in one lane. Changed only by compare-and-set. */
export const domainWork = defineTable({
  keyspace,
  name: 'domain_work',
  partitionKey: { domain: text, lane: oneOf<Lane>() },
  columns: ownedBy('queue', {
    revision: text,
    refresh_hours: int,
    sponsor: text,
    runs: listOf(lastRun),
    requests: listOf(request),
    lease,
    claimed_at: timestamp,
    started_at: timestamp,
    attempts: int,
    unfinished: listOf(unfinished),
  }),
});

/** Hints that work may be due. They are never deleted: readers move on, and old buckets expire. */
export const workDue = defineTable({
  keyspace,
  name: 'work_due',
  partitionKey: { queue: text, bucket: int, shard: int },
  clusteringKey: { due_at: timestamp, domain: text },
  columns: ownedBy('queue', { sponsor: text }),
});

/** Every hint of a queue before `position` has been dealt with. */
export const workCursors = defineTable({
  keyspace,
  name: 'work_cursors',
  partitionKey: { queue: text },
  columns: ownedBy('queue', { position: timestamp }),
});

const step = record<ScanStep>('scan_step', {
  scanner: text,
  state: oneOf(),
  outcome: oneOf(),
  reasonCode: text,
  reason: text,
});

export const scans = defineTable({
  keyspace,
  name: 'scans',
  partitionKey: { id: text },
  columns: ownedBy('scans', {
    revision: text,
    uid: text,
    domain: text,
    url: text,
    steps: listOf(step),
    requested_at: timestamp,
    finished_at: timestamp,
  }),
});

export const userScans = defineTable({
  keyspace,
  name: 'user_scans',
  partitionKey: { uid: text, week: int },
  clusteringKey: { requested_at: timestamp, id: text },
  columns: {},
});
