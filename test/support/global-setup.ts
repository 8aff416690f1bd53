import type { TestProject } from 'vitest/node';
import { missingForCassandra } from '../../scripts/local-cassandra/jars.ts';
import { startThrowawayCassandra } from '../../scripts/local-cassandra/throwaway.ts';

declare module 'vitest' {
  interface ProvidedContext {
    cassandraHost: string | null;
  }
}

export default async function setup(project: TestProject) {
  const missing = process.env.SKIP_CASSANDRA ? 'SKIP_CASSANDRA is set' : missingForCassandra();
  if (missing && process.env.CI === 'true')
    throw new Error(`Nothing may be skipped under CI=true, but ${missing}.`);
  const node = missing ? null : await startThrowawayCassandra();
  project.provide('cassandraHost', node?.host ?? null);
  return async () => {
    await node?.stop();
    if (missing) console.warn(`The Cassandra tests were skipped: ${missing}.`);
  };
}
