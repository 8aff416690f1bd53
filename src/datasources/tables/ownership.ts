import { text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'profiles';

/** The tokens that a user has asked for. Having one proves nothing. */
export const ownershipTokens = defineTable({
  keyspace,
  name: 'ownership_tokens',
  partitionKey: { uid: text },
  clusteringKey: { domain: text },
  columns: ownedBy('ownership', { revision: text, secret: text }),
});

/** Whose token has been seen in a domain's DNS. Only someone who controls the name can add a row. */
export const ownershipProofs = defineTable({
  keyspace,
  name: 'ownership_proofs',
  partitionKey: { domain: text },
  clusteringKey: { uid: text },
  columns: {
    ...ownedBy('ownership', { secret: text, verified_at: timestamp }),
    /** Names the verification that a scan found undone, so that a later one stands whatever the clocks say. */
    ...ownedBy('recon', { lapsed_verification: timestamp }),
  },
});
