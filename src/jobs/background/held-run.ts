import { setMaxListeners } from 'node:events';
import type { JobRow } from '../../core/job-control.ts';
import { updateRow } from '../../datasources/store/rows.ts';
import { backgroundJobs } from '../../datasources/tables/background-jobs.ts';
import { MINUTE_MS } from '../../model/clock.ts';
import { messageOf } from '../../model/errors.ts';
import type { Job, JobParts, JobRun } from './job.ts';

const MAX_REPORT_LINES = 1000;
const MAX_LINE_LENGTH = 500;
const MAX_BEAT_MS = 2000;
const RETRY_MS = MINUTE_MS;

const STOPPED = new Error('The job was stopped');

/** One process's hold on a feed or job, from claim to release. */
export class HeldRun {
  readonly #parts: JobParts;
  readonly #job: Job;
  readonly #claimed: JobRow;
  readonly #stopped = new AbortController();
  /** What the run has to tell, written whole at each heartbeat. */
  readonly #progress: Pick<JobRow, 'counts' | 'report' | 'lag_ms' | 'last_error' | 'last_error_at'>;
  #expiry: NodeJS.Timeout | undefined;

  constructor(parts: JobParts, job: Job, claimed: JobRow) {
    this.#parts = parts;
    this.#job = job;
    this.#claimed = claimed;
    const { counts, report, lag_ms, last_error, last_error_at } = claimed;
    this.#progress = { counts: { ...counts }, report: [...report], lag_ms, last_error, last_error_at };
    setMaxListeners(0, this.#stopped.signal);
  }

  stop(): void {
    clearTimeout(this.#expiry);
    this.#stopped.abort(STOPPED);
  }

  async run(): Promise<void> {
    const { settings, clock, log } = this.#parts;
    const leaseMs = settings.leaseSeconds * 1000;
    this.#stopAt(performance.now() + leaseMs);
    let beating: Promise<unknown> | null = null;
    const beat = (): void => {
      beating ??= this.#write(() => ({}))
        .catch(
          (err: unknown) =>
            err === STOPPED || log.warn({ err, job: this.#job.name }, 'could not renew a job'),
        )
        .finally(() => (beating = null));
    };
    const heartbeat = setInterval(beat, Math.min(MAX_BEAT_MS, leaseMs / 3));
    let end: Partial<JobRow> = {};
    try {
      await this.#job.run(this.#view());
      if (!this.#stopped.signal.aborted) end = { finished_at: new Date(clock.now()) };
    } catch (err) {
      if (!this.#stopped.signal.aborted) {
        log.warn({ err, job: this.#job.name }, 'a job failed, and will be retried');
        this.#noteError(messageOf(err));
        end = { retry_at: new Date(clock.now() + RETRY_MS) };
      }
    }
    clearInterval(heartbeat);
    this.stop();
    await this.#write(() => ({ ...end, owner: null, lease_until: null }), true);
  }

  /** A process that cannot reach the store must stop before another takes over, however late the store last answered. */
  #stopAt(leaseEnd: number): void {
    clearTimeout(this.#expiry);
    if (this.#stopped.signal.aborted) return;
    this.#expiry = setTimeout(() => this.stop(), Math.max(0, leaseEnd - performance.now()));
  }

  #view(): JobRun {
    const progress = this.#progress;
    const cursor = { ...this.#claimed.cursor };
    const count = (name: string, amount = 1): void => {
      progress.counts[name] = (progress.counts[name] ?? 0) + amount;
    };
    const apply = (
      held: Record<string, string>,
      entries: Record<string, string | null>,
    ): Record<string, string> => {
      for (const [key, value] of Object.entries(entries)) {
        if (value === null) delete held[key];
        else held[key] = value;
      }
      return held;
    };
    return {
      ...this.#parts,
      ...{ signal: this.#stopped.signal, isDryRun: this.#claimed.is_dry_run ?? false, cursor, count },
      save: async (entries) => {
        await this.#write((row) => ({ cursor: apply({ ...row.cursor }, entries) }));
        apply(cursor, entries);
      },
      report: (line) => {
        if (progress.report.push(line.slice(0, MAX_LINE_LENGTH)) <= MAX_REPORT_LINES) return;
        // A run that never ends must still be able to tell what is new.
        progress.report.splice(this.#job.everyMs === 0 ? 0 : -1, 1);
        count('report-lines-left-out');
      },
      setLag: (ms) => void (progress.lag_ms = ms === null ? null : Math.max(0, Math.round(ms))),
      noteError: (message) => this.#noteError(message),
    };
  }

  #noteError(message: string): void {
    this.#progress.last_error = message.slice(0, MAX_LINE_LENGTH);
    this.#progress.last_error_at = new Date(this.#parts.clock.now());
  }

  async #write(edit: (row: JobRow) => Partial<JobRow>, isLast = false): Promise<void> {
    const { store, clock, settings } = this.#parts;
    const { owner } = this.#claimed;
    const leaseEnd = performance.now() + settings.leaseSeconds * 1000;
    const row = await updateRow(store, backgroundJobs, { name: this.#job.name }, (held) => {
      if (held?.owner !== owner) return null;
      const lease_until = new Date(clock.now() + settings.leaseSeconds * 1000);
      return { ...held, ...structuredClone(this.#progress), lease_until, ...edit(held) };
    });
    if (row?.owner !== owner || row.is_paused) this.stop();
    else this.#stopAt(leaseEnd);
    if (row?.owner !== owner && !isLast) throw STOPPED;
  }
}
