import { spawn } from 'node:child_process';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from '../../src/cli/run-command.ts';
import { openStore } from '../../src/datasources/open-store.ts';
import { sqliteFile } from '../../src/datasources/sqlite/sqlite-store.ts';
import { readSettings } from '../../src/model/settings.ts';
import { target } from '../figures.ts';
import { countStored, nameAt } from './names.ts';
import { measured, usageOf } from './usage.ts';

const SECONDS_PER_MILLION = 120;

async function measure(folder: string, lines: number): Promise<void> {
  const file = join(folder, 'ranked.csv');
  await writeFile(
    file,
    Array.from({ length: lines }, (_, index) => `${index + 1},${nameAt(index)}\n`).join(''),
  );
  const env = { BLUEFROG_DATA_DIR: folder };
  const started = performance.now();
  const child = spawn(process.execPath, measured('import', 'domains', file), {
    ...{ cwd: folder, env },
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  const { peakMb, cpuSeconds } = await usageOf(child);
  const seconds = (performance.now() - started) / 1000;

  const store = await openStore(readSettings(env));
  const stored = await countStored(store, lines).finally(() => store.close());
  const bytes = (await stat(sqliteFile(folder))).size;
  console.log(
    `\n${Math.round((cpuSeconds / lines) * 1e6)} µs of CPU and ${Math.round(bytes / lines)} bytes of disk a line`,
  );
  const allowed = (SECONDS_PER_MILLION * lines) / 1e6;
  target(`${lines} lines in ${seconds.toFixed(1)} s`, `under ${allowed} s`, seconds < allowed);
  target(`${stored} names found in the store`, `all ${lines}`, stored === lines);
  target(`${Math.round(peakMb)} MB at the peak`, 'under 500 MB', peakMb < 500);
}

export const importing = new Command('import')
  .description('Import a ranked list of new names into SQLite with `bluefrog import domains`.')
  .option('--lines <count>', 'the length of the list', wholeNumber, 1_000_000)
  .action(async ({ lines }: { lines: number }) => {
    const folder = await mkdtemp(join(tmpdir(), 'bluefrog-bench-'));
    await measure(folder, lines).finally(() => rm(folder, { recursive: true, force: true }));
  });
