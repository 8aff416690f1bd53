import { blob, int, text } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

/** Points at a blob's current chunks, so that a reader never sees half of a rewrite. */
export const blobs = defineTable({
  keyspace: 'domain_discovery',
  name: 'blobs',
  partitionKey: { digest: text },
  columns: ownedBy('blobs', { generation: text, chunk_count: int }),
});

export const blobChunks = defineTable({
  keyspace: 'domain_discovery',
  name: 'blob_chunks',
  partitionKey: { generation: text, position: int },
  columns: ownedBy('blobs', { bytes: blob }),
});
