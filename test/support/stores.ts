import { randomBytes } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, inject } from 'vitest';
import { emptyKeyspaces } from './keyspaces.ts';

export type StoreKind = 'sqlite' | 'cassandra';

export const cassandraHost = inject('cassandraHost');

// Emptying the tables costs a tenth of creating them, so each worker hands its keyspaces from suite to suite.
const workerPrefix = `${inject('runPrefix')}w${process.env.VITEST_POOL_ID}_`;
let areWorkerKeyspacesFree = false;

export function scratchFolder() {
  return mkdtempSync(join(inject('scratchRoot'), 'scratch-'));
}

const keyspaces = (prefix: string) => ({
  BLUEFROG_STORE: 'cassandra',
  BLUEFROG_CASSANDRA_HOSTS: cassandraHost!,
  BLUEFROG_CASSANDRA_KEYSPACE_PREFIX: prefix,
});

/** The settings of a store that does not exist yet. */
export function unmadeStore(kind: StoreKind): Record<string, string> {
  if (kind === 'sqlite') return { BLUEFROG_DATA_DIR: scratchFolder() };
  return keyspaces(`${inject('runPrefix')}${randomBytes(3).toString('hex')}_`);
}

/** The settings of an empty store that nothing else uses. */
export function freshStore(kind: StoreKind = 'sqlite'): Record<string, string> {
  if (kind === 'sqlite' || !areWorkerKeyspacesFree) return unmadeStore(kind);
  areWorkerKeyspacesFree = false;
  return keyspaces(workerPrefix);
}

/** Marks what `npm test` leaves to `npm run test:all`, so that CI stays within its time. */
export const SLOW = { tags: ['slow'] };

/** For what rests on the store's own behaviour: `npm test` runs it on both. */
export function onBothStores(title: string, suite: (kind: StoreKind) => void) {
  onEachStore(title, suite, {});
}

/** Its run on Cassandra is slow. */
export function onEachStore(title: string, suite: (kind: StoreKind) => void, options: object = SLOW) {
  describe(`${title}, on SQLite`, () => suite('sqlite'));
  onCassandra(title, suite, options);
}

export function onCassandra(title: string, suite: (kind: StoreKind) => void, options: object = SLOW) {
  describe.skipIf(cassandraHost === null)(`${title}, on Cassandra`, options, () => {
    beforeAll(async () => {
      await emptyKeyspaces(cassandraHost!, workerPrefix);
      areWorkerKeyspacesFree = true;
    });
    suite('cassandra');
  });
}
