import type { SiteStatus } from '../../model/findings.ts';
import { double, int, listOf, mapOf, oneOf, text, timestamp } from './column-types.ts';
import { auditColumns } from './domain-columns/audits.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'domain_discovery';

/** One narrow row for each successful audit: it serves charts, and lists the snapshots. */
export const auditFigures = defineTable({
  keyspace,
  name: 'audit_figures',
  partitionKey: { target: text, scanner: text, year: int },
  clusteringKey: { at: timestamp },
  columns: ownedBy('commit', { figures: mapOf(double), files: listOf(text) }),
});

/** Unbroken runs of probes with one result. A run ends at `holds_until`, or when the next one starts. */
export const statusSpans = defineTable({
  keyspace,
  name: 'status_spans',
  partitionKey: { domain: text, year: int },
  clusteringKey: { started_at: timestamp },
  columns: ownedBy('probe', { status: oneOf<SiteStatus>(), holds_until: timestamp }),
});

/** A scanner's facts as one audit found them. */
export const auditSnapshots = defineTable({
  keyspace,
  name: 'audit_snapshots',
  partitionKey: { target: text, scanner: text, at: timestamp },
  columns: {
    ...auditColumns,
    // The table and key of each other row that the audit wrote, as JSON, so that they expire with it.
    ...ownedBy('commit', { written_rows: listOf(text) }),
  },
});
