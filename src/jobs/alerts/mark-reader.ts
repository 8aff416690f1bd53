import { setTimeout as sleep } from 'node:timers/promises';
import { type Mark, mark, MARK_KEPT_MS, type MarkQueue, marksBetween } from '../../core/alerts/marks.ts';
import type { StoreParts } from '../../core/alerts/monthly.ts';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import { messageOf } from '../../model/errors.ts';
import { KeyedMutex } from '../../model/keyed-mutex.ts';
import type { JobRun } from '../background/job.ts';

export interface MarkWork {
  queue: MarkQueue;
  atOnce: number;
  attend(subject: string): Promise<void>;
}

const POLL_MS = 500;
/** A mark can land behind the reader: by a slow write, or from a process whose clock is behind. */
const LOOK_BACK_MS = { usual: 2 * SECOND_MS, thorough: 2 * MINUTE_MS };
const POLLS_PER_THOROUGH = 20;
const RETRY_MS = MINUTE_MS;

/** Attends to marks as they fall due. A slow subject holds up no other. */
export class MarkReader {
  readonly #parts: StoreParts & Pick<JobRun, 'signal' | 'noteError'>;
  readonly #work: MarkWork;
  readonly #seen = new Map<string, number>();
  readonly #running = new Map<Promise<void>, number>();
  readonly #turns = new KeyedMutex();
  #readUntil: number;
  #fault: { error: unknown } | null = null;

  constructor(parts: StoreParts & Pick<JobRun, 'signal' | 'noteError'>, work: MarkWork, from: number) {
    this.#parts = parts;
    this.#work = work;
    this.#readUntil = from;
  }

  /** Starts on what is due, and gives the time before which all is done. */
  async read(isThorough: boolean): Promise<number> {
    const { store, clock, signal } = this.#parts;
    const now = clock.now();
    const from = Math.min(now, this.#readUntil) - LOOK_BACK_MS[isThorough ? 'thorough' : 'usual'];
    // A look that starts after `now` serves every mark up to then.
    const started = new Set<string>();
    for await (const found of marksBetween(store, this.#work.queue, from, now)) {
      const key = `${found.dueAt} ${found.subject}`;
      if (this.#seen.has(key)) continue;
      this.#seen.set(key, found.dueAt);
      if (started.has(found.subject)) continue;
      started.add(found.subject);
      while (this.#running.size >= this.#work.atOnce) await Promise.race(this.#running.keys());
      signal.throwIfAborted();
      const task: Promise<void> = this.#attend(found).finally(() => this.#running.delete(task));
      this.#running.set(task, found.dueAt);
    }
    if (this.#fault) throw this.#fault.error;
    this.#readUntil = now;
    if (isThorough)
      for (const [key, dueAt] of this.#seen) if (dueAt < now - LOOK_BACK_MS.thorough) this.#seen.delete(key);
    return Math.min(now, ...this.#running.values());
  }

  async whenIdle(): Promise<void> {
    await Promise.all(this.#running.keys());
  }

  /** A subject that fails is marked for later. If that fails too, the reader must not move on. */
  async #attend({ subject }: Mark): Promise<void> {
    const { clock, signal } = this.#parts;
    try {
      await this.#turns.run(subject, () => this.#work.attend(subject));
    } catch (error) {
      if (signal.aborted) return void (this.#fault = { error });
      this.#parts.noteError(messageOf(error));
      await mark(this.#parts, this.#work.queue, subject, clock.now() + RETRY_MS).catch(
        () => (this.#fault = { error }),
      );
    }
  }
}

/** Runs until the job is stopped, from where its last run left off. */
export async function followMarks(run: JobRun, work: MarkWork): Promise<void> {
  const { clock, signal } = run;
  const saved = Number(run.cursor.position ?? clock.now() - HOUR_MS);
  const reader = new MarkReader(run, work, Math.max(saved, clock.now() - MARK_KEPT_MS));
  try {
    for (let polls = 0; ; polls++) {
      const isThorough = polls % POLLS_PER_THOROUGH === 0;
      const position = await reader.read(isThorough);
      run.setLag(clock.now() - position);
      if (isThorough) await run.save({ position: String(position) });
      await sleep(POLL_MS, null, { signal });
    }
  } finally {
    await reader.whenIdle();
  }
}
