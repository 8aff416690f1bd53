import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dns } from '../../bench/drills/dns.ts';
import { fullDisk } from '../../bench/drills/full-disk.ts';
import { cassandraCut } from '../../bench/drills/outages.ts';
import { runDrill } from '../../bench/drills/stage.ts';
import { FileBlobs } from '../../src/datasources/sqlite/file-blobs.ts';
import { cassandraHost, scratchFolder, SLOW } from '../support/stores.ts';

const options = { seed: 1, isShort: true, cassandraHost: async () => cassandraHost!, say: () => {} };

for (const drill of [cassandraCut, fullDisk, dns]) {
  const canRun = drill === cassandraCut ? cassandraHost !== null : !drill.missing?.();
  test
    .runIf(canRun)
    .concurrent(
      `the short form of the ${drill.name} drill passes`,
      { ...SLOW, timeout: 300_000 },
      async () => {
        expect(await runDrill(drill, options)).toEqual([]);
      },
    );
}

test('a file that cannot be stored leaves no part of itself', async () => {
  const folder = scratchFolder();
  const blobs = new FileBlobs(folder);
  await blobs.put('report', Buffer.from('First'));
  const before = readdirSync(folder, { recursive: true });
  rmSync(join(folder, before[1]));
  mkdirSync(join(folder, before[1]));
  await expect(blobs.put('report', Buffer.from('Second'))).rejects.toThrow();
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});
