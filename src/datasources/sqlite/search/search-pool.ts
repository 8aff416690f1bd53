import pLimit from 'p-limit';
import { siblingModule, Thread } from '../../threads.ts';
import type { Searcher } from './search-thread.ts';

// One more than a single user's searches can take.
const MAX_THREADS = 5;

/** Gives each search a thread of its own, so that a heavy one holds up no other. Threads start when first needed. */
export class SearchPool {
  readonly #threads: Thread<Searcher>[];
  readonly #busy = new Set<Thread<Searcher>>();
  readonly #limit = pLimit(MAX_THREADS);

  constructor(file: string) {
    const entry = siblingModule(import.meta.url, './search-thread');
    this.#threads = Array.from({ length: MAX_THREADS }, () => new Thread(entry, { workerData: file }));
  }

  run<T>(use: (thread: Thread<Searcher>) => Promise<T>): Promise<T> {
    return this.#limit(() => {
      const thread = this.#threads.find((candidate) => !this.#busy.has(candidate)) as Thread<Searcher>;
      this.#busy.add(thread);
      return use(thread).finally(() => this.#busy.delete(thread));
    });
  }

  async close(): Promise<void> {
    for (const thread of this.#threads) {
      if (thread.isRunning) await thread.call('close');
      await thread.stop();
    }
  }
}
