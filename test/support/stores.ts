import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, inject } from 'vitest';

export type StoreKind = 'sqlite' | 'cassandra';

export const cassandraHost = inject('cassandraHost');

const root = mkdtempSync(join(tmpdir(), 'bluefrog-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export function scratchFolder() {
  return mkdtempSync(join(root, 'scratch-'));
}

/** The settings of a store that nothing else uses. */
export function freshStore(kind: StoreKind = 'sqlite'): Record<string, string> {
  if (kind === 'sqlite') return { BLUEFROG_DATA_DIR: scratchFolder() };
  return {
    BLUEFROG_STORE: 'cassandra',
    BLUEFROG_CASSANDRA_HOSTS: cassandraHost!,
    BLUEFROG_CASSANDRA_KEYSPACE_PREFIX: `t${randomBytes(4).toString('hex')}_`,
  };
}

export function onEachStore(title: string, suite: (kind: StoreKind) => void) {
  describe(`${title}, on SQLite`, () => suite('sqlite'));
  describe.skipIf(cassandraHost === null)(`${title}, on Cassandra`, () => suite('cassandra'));
}
