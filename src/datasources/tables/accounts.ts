import { int, oneOf, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'profiles';

export type HoldingKind = 'page' | 'subdomain' | 'expected-tags';

/** Lists what a user has in tables that cannot be read by user, for export and deletion. */
export const userHoldings = defineTable({
  keyspace,
  name: 'user_holdings',
  partitionKey: { uid: text, kind: oneOf<HoldingKind>(), year: int },
  clusteringKey: { name: text },
  columns: {},
});

/** The deletions that are under way. */
export const accountDeletions = defineTable({
  keyspace,
  name: 'account_deletions',
  partitionKey: { uid: text },
  columns: ownedBy('accounts', { requested_at: timestamp, erased_at: timestamp }),
});

/** All that stays of a deleted account, so that an older JWT cannot bring it back. */
export const deletedAccounts = defineTable({
  keyspace,
  name: 'deleted_accounts',
  partitionKey: { uid_hash: text },
  columns: ownedBy('accounts', { sign_ins_after: timestamp }),
});
