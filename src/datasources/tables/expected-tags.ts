import { listOf, text } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

/** The tag ids that a user expects on a domain. Read only by key, so each row is a partition. */
export const expectedTags = defineTable({
  keyspace: 'profiles',
  name: 'expected_tags',
  partitionKey: { uid: text, domain: text },
  columns: ownedBy('expectations', { tag_ids: listOf(text) }),
});
