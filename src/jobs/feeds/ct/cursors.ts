import type { JobRun } from '../../background/job.ts';

/** Each log's next entry. All are in one row, so saves that come together go as one. */
export class Cursors {
  readonly #run: Pick<JobRun, 'cursor' | 'save'>;
  #waiting: { entries: Record<string, string>; saved: Promise<void> } | null = null;
  #last: Promise<unknown> = Promise.resolve();

  constructor(run: Pick<JobRun, 'cursor' | 'save'>) {
    this.#run = run;
  }

  of(logId: string): number | null {
    const saved = this.#run.cursor[`log:${logId}`];
    return saved === undefined ? null : Number(saved);
  }

  save(logId: string, next: number): Promise<void> {
    if (this.#waiting === null) {
      const entries = {};
      const saved = this.#last.then(() => {
        this.#waiting = null;
        return this.#run.save(entries);
      });
      this.#waiting = { entries, saved };
      this.#last = saved.catch(() => undefined);
    }
    this.#waiting.entries[`log:${logId}`] = String(next);
    return this.#waiting.saved;
  }
}
