import { type Unrevised, updateRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { backgroundJobs } from '../datasources/tables/background-jobs.ts';
import type { Viewer } from '../model/account.ts';
import type { JobInfo, JobStatus } from '../model/background-job.ts';
import type { Clock } from '../model/clock.ts';
import { quote, Refusal } from '../model/errors.ts';
import { requireAdmin, requireWriter } from './access.ts';

export type JobRow = Unrevised<typeof backgroundJobs>;

export const NEW_JOB: JobRow = {
  ...{ is_paused: false, requested: null, owner: null, lease_until: null, is_dry_run: false },
  ...{ started_at: null, finished_at: null, retry_at: null, cursor: {}, counts: {}, report: [] },
  ...{ lag_ms: null, last_error: null, last_error_at: null },
};

export function isHeld(row: JobRow, now: number): boolean {
  return (row.lease_until?.getTime() ?? 0) > now;
}

export function isUnfinished(row: JobRow): boolean {
  return row.started_at !== null && row.finished_at === null;
}

/** Epoch milliseconds; Infinity for never. */
export function nextRunOf({ everyMs, offReason }: JobInfo, row: JobRow): number {
  if (offReason !== null || row.is_paused) return Infinity;
  if (row.requested) return 0;
  if (isUnfinished(row)) return row.retry_at?.getTime() ?? 0;
  return everyMs === null ? Infinity : row.finished_at ? row.finished_at.getTime() + everyMs : 0;
}

function stateOf(job: JobInfo, row: JobRow, now: number): JobStatus['state'] {
  if (row.is_paused) return 'PAUSED';
  if (isHeld(row, now)) return 'RUNNING';
  if (job.offReason !== null) return 'OFF';
  if (nextRunOf(job, row) <= now) return 'QUEUED';
  return isUnfinished(row) ? 'RETRYING' : 'IDLE';
}

interface Parts {
  store: Store;
  clock: Clock;
  jobs: readonly JobInfo[];
}

/** Admins' hold on feeds and jobs. It goes through the store, so it reaches whichever process runs them. */
export class JobControl {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async list(viewer: Viewer): Promise<JobStatus[]> {
    requireAdmin(viewer);
    const { store, jobs } = this.#parts;
    const rows = await store.getMany(
      backgroundJobs,
      jobs.map(({ name }) => ({ name })),
    );
    return jobs.map((job, index) => this.#status(job, rows[index] ?? NEW_JOB));
  }

  /** It stops within a third of a lease, and keeps its place. */
  pause(viewer: Viewer, name: string): Promise<JobStatus> {
    return this.#edit(viewer, name, (row) => ({ ...row, is_paused: true }));
  }

  start(viewer: Viewer, name: string): Promise<JobStatus> {
    return this.#edit(viewer, name, (row, job) => {
      refuseIfOff(job);
      return { ...row, is_paused: false, retry_at: null };
    });
  }

  /** Asking for what is already running, or was interrupted, goes on with that run. */
  run(viewer: Viewer, name: string, isDryRun: boolean): Promise<JobStatus> {
    return this.#edit(viewer, name, (row, job) => {
      refuseIfOff(job);
      if (isDryRun && !job.hasDryRun) throw new Refusal('INVALID', `${job.name} has no dry run.`, ['dryRun']);
      const isResumed = isUnfinished(row) && (row.is_dry_run ?? false) === isDryRun;
      return {
        ...row,
        is_paused: false,
        retry_at: null,
        requested: isResumed ? null : isDryRun ? 'dry' : 'real',
      };
    });
  }

  async #edit(viewer: Viewer, name: string, edit: (row: JobRow, job: JobInfo) => JobRow): Promise<JobStatus> {
    requireWriter(viewer);
    requireAdmin(viewer);
    const { store, jobs } = this.#parts;
    const job = jobs.find((candidate) => candidate.name === name.trim().toLowerCase());
    if (job === undefined) {
      const names = jobs.map((known) => known.name).join(', ');
      throw new Refusal('NOT_FOUND', `${quote(name)} is not a feed or job. They are ${names}.`, ['name']);
    }
    const row = await updateRow(store, backgroundJobs, { name: job.name }, (held) =>
      edit(held ?? NEW_JOB, job),
    );
    return this.#status(job, row ?? NEW_JOB);
  }

  #status(job: JobInfo, row: JobRow): JobStatus {
    const now = this.#parts.clock.now();
    const { name, kind, description, everyMs, hasDryRun = false, offReason } = job;
    const next = isHeld(row, now) ? Infinity : nextRunOf(job, row);
    return {
      ...{ name, kind, description, everyMs, hasDryRun, offReason },
      state: stateOf(job, row, now),
      isDryRun: row.is_dry_run ?? false,
      startedAt: row.started_at,
      finishedAt: row.finished_at,
      nextRunAt: next === Infinity ? null : new Date(Math.max(now, next)),
      lagSeconds: row.lag_ms === null ? null : row.lag_ms / 1000,
      counts: Object.keys(row.counts)
        .sort()
        .map((counted) => ({ name: counted, value: row.counts[counted] ?? 0 })),
      report: row.report,
      lastError: row.last_error,
      lastErrorAt: row.last_error_at,
    };
  }
}

function refuseIfOff({ name, offReason }: JobInfo): void {
  if (offReason !== null) throw new Refusal('NOT_CONFIGURED', `${name} is off. ${offReason}`, ['name']);
}
