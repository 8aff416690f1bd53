import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { type App, createApp } from '../../src/app.ts';
import { createLog } from '../../src/cli/environment.ts';
import { wholeNumber } from '../../src/cli/run-command.ts';
import { domainWork, workDue } from '../../src/datasources/tables/work.ts';
import { hintKey } from '../../src/jobs/runner/due-index.ts';
import { type Clock, HOUR_MS } from '../../src/model/clock.ts';
import { readSettings } from '../../src/model/settings.ts';
import { median, target } from '../figures.ts';

const FEW = 10_000;
const BATCH = 2000;
const SWEEPS = 500;
const INTERVAL_MS = 720 * HOUR_MS;

/** Untracked domains whose next visits are spread evenly over the coming month. */
async function withIdleDomains(folder: string, count: number, clock: Clock): Promise<App> {
  const now = clock.now();
  const settings = readSettings({ BLUEFROG_DATA_DIR: folder, BLUEFROG_DNS_SERVERS: '127.0.0.1:9' });
  const app = await createApp(settings, await createLog(settings), clock);
  for (let start = 0; start < count; start += BATCH) {
    const idle = Array.from({ length: Math.min(BATCH, count - start) }, (_, offset) => ({
      domain: `idle-${String(start + offset).padStart(8, '0')}.test`,
      dueAt: new Date(now + 1 + Math.floor(((start + offset) / count) * INTERVAL_MS)),
    }));
    const rows = idle.map(({ domain, dueAt }) => ({
      key: { domain, lane: 'light' as const },
      values: {
        revision: 'idle',
        runs: [{ scanner: 'probe', at: new Date(now), failures: 0, retryAt: dueAt }],
      },
      version: 1,
    }));
    const hints = idle.map((hint) => ({
      key: hintKey({ ...hint, lane: 'light', priority: 'untracked', sponsor: null }),
      values: {},
      version: 1,
    }));
    await Promise.all([app.store.mergeMany(domainWork, rows), app.store.mergeMany(workDue, hints)]);
  }
  return app;
}

async function run({ domains }: { domains: number }): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'bluefrog-bench-'));
  const sides: { count: number; app: App; times: number[] }[] = [];
  // It moves only between sweeps, so that no domain comes due.
  let now = Date.now();
  const clock = { now: () => now };
  try {
    for (const [index, count] of [FEW, domains].entries())
      sides.push({ count, app: await withIdleDomains(join(folder, String(index)), count, clock), times: [] });
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      now++;
      for (const { app, times } of sides) {
        const started = performance.now();
        await app.runner.runDue();
        times.push(performance.now() - started);
      }
    }
    for (const { count, times } of sides)
      console.log(`${count} idle domains: ${median(times).toFixed(3)} ms a sweep, the median of ${SWEEPS}`);
    const [few = NaN, many = NaN] = sides.map(({ times }) => median(times));
    target(`${(many / few).toFixed(2)} times the cost`, 'the same, within 20%', many / few <= 1.2);
  } finally {
    await Promise.all(sides.map(({ app }) => app.close()));
    await rm(folder, { recursive: true, force: true });
  }
}

export const sweep = new Command('sweep')
  .description('The sweep for due work on SQLite, over few idle domains and over many.')
  .option('--domains <count>', 'the many', wholeNumber, 1_000_000)
  .action(run);
