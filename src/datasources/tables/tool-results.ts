import { int, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'profiles';

/** The days, counted from 1970, on which a user has results. */
export const toolResultDays = defineTable({
  keyspace,
  name: 'tool_result_days',
  partitionKey: { uid: text },
  clusteringKey: { day: int },
  columns: ownedBy('tool-results', { written_at: timestamp }),
});

/** Lists a user's rows of `misc_tool_results` by time. */
export const toolResultIndex = defineTable({
  keyspace,
  name: 'tool_result_index',
  partitionKey: { uid: text, day: int },
  clusteringKey: { scan_date: timestamp, id: text },
  columns: ownedBy('tool-results', { domain: text, url: text, tool: text, bytes: int, upload: text }),
});
