import { describe, expect, test } from 'vitest';
import { chromium } from '../../bench/drills/chromium.ts';
import { dns } from '../../bench/drills/dns.ts';
import { fullDisk } from '../../bench/drills/full-disk.ts';
import { cassandraCut, cassandraRestart, nodeLoss } from '../../bench/drills/outages.ts';
import { freeze, kill, twoProcesses } from '../../bench/drills/processes.ts';
import { runDrill } from '../../bench/drills/stage.ts';
import { cassandraHost, freshStore, onCassandra, SLOW } from '../support/stores.ts';

const options = { seed: 1, isShort: true, cassandraHost: async () => cassandraHost!, say: () => {} };
const PATIENT = { timeout: 300_000 };

// They spend most of their time waiting for leases to run out.
describe.concurrent('short drills, on SQLite', () => {
  for (const drill of [kill, fullDisk, dns, chromium])
    test.skipIf(drill.missing?.())(`${drill.name} passes`, PATIENT, async () => {
      expect(await runDrill(drill, options)).toEqual([]);
    });
});

for (const drill of [twoProcesses, freeze, cassandraCut]) {
  const suite = () =>
    test.skipIf(drill.missing?.())('passes', PATIENT, async () => {
      const keyspacePrefix = freshStore('cassandra').BLUEFROG_CASSANDRA_KEYSPACE_PREFIX;
      expect(await runDrill(drill, { ...options, keyspacePrefix })).toEqual([]);
    });
  onCassandra(`the short ${drill.name} drill`, suite, {});
}

describe.skipIf(cassandraHost === null)('short drills, on Cassandra nodes of their own', SLOW, () => {
  for (const drill of [cassandraRestart, nodeLoss])
    test.skipIf(drill.missing?.())(`${drill.name} passes`, { timeout: 600_000 }, async () => {
      expect(await runDrill(drill, options)).toEqual([]);
    });
});
