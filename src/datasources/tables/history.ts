import { double, int, listOf, mapOf, text, timestamp } from './column-types.ts';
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
