import { randomUUID } from 'node:crypto';
import cron, { type ScheduledTask } from 'node-cron';
import { isHeld, isUnfinished, type JobRow, NEW_JOB, nextRunOf } from '../../core/job-control.ts';
import { updateRow } from '../../datasources/store/rows.ts';
import { backgroundJobs } from '../../datasources/tables/background-jobs.ts';
import type { JobInfo } from '../../model/background-job.ts';
import type { Settings } from '../../model/settings.ts';
import { loadFolder } from '../load-folder.ts';
import { HeldRun } from './held-run.ts';
import type { Job, JobParts } from './job.ts';

const SWEEP_SCHEDULE = '*/2 * * * * *';

export async function loadJobs(settings: Settings): Promise<(Job & JobInfo)[]> {
  const jobs = await Promise.all(['feeds', 'maintenance'].map((folder) => loadFolder<Job>(folder)));
  return jobs.flat().map((job) => ({ ...job, offReason: job.off?.(settings) ?? null }));
}

/** Runs feeds and upkeep. Each is claimed through the store, so that one process runs it and another can resume it. */
export class Supervisor {
  readonly #parts: JobParts;
  readonly #jobs: readonly (Job & JobInfo)[];
  readonly #turns = new Map<string, Promise<void>>();
  readonly #held = new Set<HeldRun>();
  #task: ScheduledTask | null = null;
  #isStopping = false;

  constructor(parts: JobParts, jobs: readonly (Job & JobInfo)[]) {
    this.#parts = parts;
    this.#jobs = jobs;
  }

  start(): void {
    const sweep = (): void =>
      void this.#sweep().catch((err: unknown) => this.#parts.log.warn({ err }, 'could not read the jobs'));
    this.#task = cron.schedule(SWEEP_SCHEDULE, sweep, { timezone: 'UTC', suppressMissedWarning: true });
    sweep();
  }

  /** Runs one here if it is due and no process holds it, and resolves when that run ends. */
  attendTo(name: string): Promise<void> {
    const job = this.#jobs.find((candidate) => candidate.name === name);
    if (job === undefined || this.#isStopping) return Promise.resolve();
    const turn = this.#turns.get(name) ?? this.#claimAndRun(job).finally(() => this.#turns.delete(name));
    this.#turns.set(name, turn);
    return turn;
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    await this.#task?.destroy();
    for (const run of this.#held) run.stop();
    await Promise.allSettled(this.#turns.values());
  }

  async #sweep(): Promise<void> {
    const { store, log } = this.#parts;
    const waiting = this.#jobs.filter(({ name, offReason }) => offReason === null && !this.#turns.has(name));
    const rows = await store.getMany(
      backgroundJobs,
      waiting.map(({ name }) => ({ name })),
    );
    for (const [index, job] of waiting.entries()) {
      if (!this.#isFree(job, rows[index] ?? NEW_JOB)) continue;
      this.attendTo(job.name).catch((err: unknown) =>
        log.warn({ err, job: job.name }, 'could not run a job'),
      );
    }
  }

  #isFree(job: JobInfo, row: JobRow): boolean {
    const now = this.#parts.clock.now();
    return !isHeld(row, now) && nextRunOf(job, row) <= now;
  }

  async #claimAndRun(job: Job & JobInfo): Promise<void> {
    const { store, clock, settings } = this.#parts;
    const owner = randomUUID();
    const claimed = await updateRow(store, backgroundJobs, { name: job.name }, (held) => {
      const row = held ?? NEW_JOB;
      if (!this.#isFree(job, row)) return null;
      const lease = {
        owner,
        lease_until: new Date(clock.now() + settings.leaseSeconds * 1000),
        retry_at: null,
      };
      if (isUnfinished(row) && row.requested === null) return { ...row, ...lease };
      // A feed goes on from its last run. A job starts afresh.
      const fresh = job.kind === 'JOB' && { cursor: {}, counts: {} };
      const start = { started_at: new Date(clock.now()), finished_at: null, requested: null, report: [] };
      return { ...row, ...lease, ...fresh, ...start, is_dry_run: row.requested === 'dry' };
    });
    if (claimed?.owner !== owner) return;
    const run = new HeldRun(this.#parts, job, claimed);
    if (this.#isStopping) run.stop();
    this.#held.add(run);
    await run.run().finally(() => this.#held.delete(run));
  }
}
