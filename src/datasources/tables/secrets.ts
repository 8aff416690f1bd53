import { text } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

/** Signing keys, kept in the store so that any process can check what another signed. */
export const secrets = defineTable({
  keyspace: 'profiles',
  name: 'secrets',
  partitionKey: { name: text },
  columns: ownedBy('links', { revision: text, secret: text }),
});
