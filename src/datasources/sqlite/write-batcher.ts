import { setTimeout as sleep } from 'node:timers/promises';
import { siblingModule, Thread } from '../threads.ts';
import type { Write, Writer } from './writer.ts';

const MAX_BATCH = 2000;
// Under load, a short wait for company saves far more in syncs than it costs. A lone writer never waits.
const BUSY_BATCH = 8;
const FULL_BATCH = 200;
const LINGER_MS = 5;

/** Sends writes to the writer thread. Those that arrive while it is busy share its next transaction. */
export class WriteBatcher {
  readonly thread: Thread<Writer>;
  readonly #waiting: { write: Write; reply: PromiseWithResolvers<boolean> }[] = [];
  #isBusy = false;
  #draining: Promise<void> | null = null;

  constructor(file: string) {
    this.thread = new Thread(siblingModule(import.meta.url, './writer-thread'), { workerData: file });
  }

  write(write: Write): Promise<boolean> {
    const reply = Promise.withResolvers<boolean>();
    this.#waiting.push({ write, reply });
    this.#draining ??= this.#drain();
    return reply.promise;
  }

  async close(): Promise<void> {
    await this.#draining;
    if (this.thread.isRunning) await this.thread.call('close');
    await this.thread.stop();
  }

  async #drain(): Promise<void> {
    do {
      await (this.#isBusy && this.#waiting.length < FULL_BATCH
        ? sleep(LINGER_MS)
        : new Promise(setImmediate));
      const batch = this.#waiting.splice(0, MAX_BATCH);
      this.#isBusy = batch.length >= BUSY_BATCH;
      try {
        const writes = batch.map(({ write }) => write);
        for (const [index, result] of (await this.thread.call('write', writes)).entries()) {
          if (typeof result === 'boolean') batch[index]?.reply.resolve(result);
          else batch[index]?.reply.reject(new Error(result.error));
        }
      } catch (error) {
        for (const { reply } of batch) reply.reject(error);
      }
    } while (this.#waiting.length > 0);
    this.#draining = null;
  }
}
