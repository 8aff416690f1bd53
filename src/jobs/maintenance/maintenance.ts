import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { updateRow } from '../../datasources/store/rows.ts';
import { domainWork, maintenanceJobs } from '../../datasources/tables/work.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../model/clock.ts';
import type { Job, JobParts } from './job.ts';
import { retention } from './retention.ts';

const HOLD_MS = 10 * MINUTE_MS;
const PAUSE_MS = 200;

const JOBS: Job[] = [
  {
    // The due index is only a hint: this writes the entries that a crash or a changed floor left out.
    name: 'heal-due-index',
    everyMs: DAY_MS,
    async step({ store, queue }, cursor) {
      const page = await store.scan(domainWork, { cursor, limit: 200 });
      await Promise.all(page.rows.map((row) => queue.hint(row.domain, row.lane, row)));
      return page.cursor;
    },
  },
  {
    name: 'purge-expired',
    everyMs: HOUR_MS,
    step: ({ store }) => store.purge().then(() => null),
  },
  retention,
];

/** Runs slow upkeep. Each job is claimed through the store, so that one process runs it and a restart resumes it. */
export class Maintenance {
  readonly #parts: JobParts;
  readonly #owner = randomUUID();
  #running: Promise<void> | null = null;
  #isStopping = false;

  constructor(parts: JobParts) {
    this.#parts = parts;
  }

  runDue(): Promise<void> {
    const runAll = async (): Promise<void> => {
      for (const job of JOBS) {
        await this.#run(job).catch((err: unknown) =>
          this.#parts.log.warn({ err, job: job.name }, 'maintenance failed'),
        );
      }
    };
    return (this.#running ??= runAll().finally(() => (this.#running = null)));
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    await this.#running;
  }

  async #run(job: Job): Promise<void> {
    const { store, clock } = this.#parts;
    const owner = this.#owner;
    const key = { name: job.name };
    const after = (ms: number): Date => new Date(clock.now() + ms);

    let row = await updateRow(store, maintenanceJobs, key, (current) =>
      (current?.not_before?.getTime() ?? 0) > clock.now()
        ? null
        : { owner, not_before: after(HOLD_MS), resume_from: current?.resume_from ?? null },
    );
    while (row?.owner === owner && !this.#isStopping) {
      const resumeFrom = await job.step(this.#parts, row.resume_from);
      const next =
        resumeFrom === null
          ? { owner: null, not_before: after(job.everyMs), resume_from: null }
          : { owner, not_before: after(HOLD_MS), resume_from: resumeFrom };
      row = await updateRow(store, maintenanceJobs, key, (current) =>
        current?.owner === owner ? next : null,
      );
      if (resumeFrom !== null) await sleep(PAUSE_MS);
    }
  }
}
