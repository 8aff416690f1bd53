import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option } from 'commander';
import type { App } from '../app.ts';
import { FIRST_ADMIN } from '../core/accounts.ts';
import type { JobStatus } from '../model/background-job.ts';
import { SetupError } from '../model/errors.ts';
import { readEnvironment } from './environment.ts';
import { printable, printJson, table } from './output.ts';
import { withApp } from './with-app.ts';

interface Options {
  dryRun?: boolean;
  pause?: boolean;
  start?: boolean;
  json?: boolean;
}

const POLL_MS = 1000;

function countsOf({ counts }: JobStatus): string {
  return counts.map(({ name, value }) => `${name} ${value}`).join(', ');
}

function summary(jobs: JobStatus[]): string {
  const rows = jobs.map((job) => [
    job.name,
    job.state.toLowerCase(),
    job.lagSeconds === null ? '' : `${Math.round(job.lagSeconds)} s`,
    job.state === 'OFF' ? (job.offReason ?? '') : countsOf(job),
    job.lastError ? `${job.lastErrorAt?.toISOString()} ${job.lastError}` : '',
  ]);
  return table([['Name', 'State', 'Lag', 'Counts', 'Last error'], ...rows]);
}

/** Runs it here, or follows the process that does, until it ends or we are stopped. */
async function follow(app: App, first: JobStatus, stop: AbortSignal): Promise<JobStatus> {
  let [job, told, toldError] = [first, '', ''];
  while (!stop.aborted && (job.state === 'QUEUED' || job.state === 'RUNNING')) {
    const over = new AbortController();
    const pause = sleep(POLL_MS, null, { signal: AbortSignal.any([stop, over.signal]) }).catch(() => null);
    await (job.state === 'QUEUED' ? Promise.race([app.jobs.attendTo(job.name), pause]) : pause);
    over.abort();
    job = (await app.core.jobs.list(FIRST_ADMIN)).find(({ name }) => name === job.name) ?? job;
    if (job.state !== 'RUNNING') continue;
    if (countsOf(job) !== told) console.error((told = countsOf(job)));
    const isNews = Number(job.lastErrorAt) > Number(first.lastErrorAt) && job.lastError !== toldError;
    if (isNews) console.error(printable((toldError = job.lastError ?? '')));
  }
  return job;
}

async function act(app: App, name: string, options: Options, stop: AbortSignal): Promise<JobStatus> {
  const { jobs } = app.core;
  if (options.pause) return jobs.pause(FIRST_ADMIN, name);
  if (options.start) return jobs.start(FIRST_ADMIN, name);
  const job = await follow(app, await jobs.run(FIRST_ADMIN, name, options.dryRun ?? false), stop);
  if (job.state === 'RETRYING') throw new SetupError(`${job.name} failed: ${printable(job.lastError ?? '')}`);
  if (job.state === 'PAUSED')
    throw new SetupError(`${job.name} was paused. This command goes on from there.`);
  if (stop.aborted && job.everyMs !== 0)
    throw new SetupError(`${job.name} was interrupted. A server, or this command, goes on from there.`);
  return job;
}

export const run = new Command('run')
  .description('Run a feed or job now, or list them all.')
  .argument('[job]', 'its name; without one, lists them with their state')
  .option('--dry-run', 'report what it would change, and change nothing')
  .addOption(new Option('--pause', 'pause it, in every process').conflicts(['start', 'dryRun']))
  .addOption(new Option('--start', 'end its pause, and leave it to the server').conflicts('dryRun'))
  .option('--json', 'print JSON')
  .action((name: string | undefined, options: Options) =>
    withApp(readEnvironment(), async (app, stop) => {
      if (name === undefined) {
        if (options.pause || options.start || options.dryRun) throw new SetupError('Name a feed or job.');
        const jobs = await app.core.jobs.list(FIRST_ADMIN);
        return options.json ? printJson(jobs) : console.log(summary(jobs));
      }
      const job = await act(app, name, options, stop);
      if (options.json) return printJson(job);
      const report = options.pause || options.start ? [] : job.report.map(printable);
      console.log([...report, summary([job])].join('\n'));
    }),
  );
