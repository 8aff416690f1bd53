import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { missingForCassandra } from '../../scripts/local-cassandra/jars.ts';
import { startThrowawayCassandra } from '../../scripts/local-cassandra/throwaway.ts';
import { dropKeyspaces } from './keyspaces.ts';

declare module 'vitest' {
  interface ProvidedContext {
    cassandraHost: string | null;
    /** Begins the name of each keyspace of this run. */
    runPrefix: string;
    scratchRoot: string;
  }
}

async function cassandraFor(runPrefix: string) {
  const host = process.env.TEST_CASSANDRA;
  if (host) return { host, stop: () => dropKeyspaces(host, runPrefix) };
  const missing = process.env.SKIP_CASSANDRA ? 'SKIP_CASSANDRA is set' : missingForCassandra();
  if (missing === null) return startThrowawayCassandra({ isShortLived: true });
  if (process.env.CI === 'true') throw new Error(`Nothing may be skipped under CI=true, but ${missing}.`);
  return { host: null, stop: () => console.warn(`The Cassandra tests were skipped: ${missing}.`) };
}

export default async function setup(project: TestProject) {
  const runPrefix = `t${randomBytes(3).toString('hex')}_`;
  const node = await cassandraFor(runPrefix);
  const scratchRoot = mkdtempSync(join(tmpdir(), 'bluefrog-test-'));
  // The threads and commands that tests start inherit this, and so compile each module only once.
  process.env.NODE_COMPILE_CACHE = join(scratchRoot, 'compiled');
  project.provide('cassandraHost', node.host);
  project.provide('runPrefix', runPrefix);
  project.provide('scratchRoot', scratchRoot);
  return async () => {
    await node.stop();
    rmSync(scratchRoot, { recursive: true, force: true });
  };
}
