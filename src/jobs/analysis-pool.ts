import { siblingModule, Thread } from '../datasources/threads.ts';
import { untilAborted, withDeadline } from '../model/abort.ts';
import { codeOf } from '../model/errors.ts';
import { ScanFailure } from '../model/outcome.ts';
import type { Analyses } from './analysis-thread.ts';

const THREADS = 2;
const HEAP_MB = 512;
const DEADLINE_SECONDS = 20;
const IDLE_MS = 10_000;
// A new thread takes seconds to load its rules, so tasks wait for a warm one unless they are many, or it is stuck.
const CROWD = 8;
const PATIENCE_MS = 3000;

/** A module whose exported functions run in the pool. Their arguments and results are copied between threads. */
export interface ThreadModule<Exports> {
  url: string;
  /** Only for the compiler. */
  exports?: Exports;
}

/** Names a module without loading it on this thread: `threadModule<typeof Robots>(import.meta.url, './robots')`. */
export function threadModule<Exports>(moduleUrl: string, path: string): ThreadModule<Exports> {
  return { url: siblingModule(moduleUrl, path).href };
}

type ArgumentsOf<F> = F extends (...args: infer Args) => unknown ? Args : never;
type ResultOf<F> = F extends (...args: never[]) => infer Result ? Awaited<Result> : never;

/** Reads foreign bytes off the API's thread. A task that passes its time or memory cap ends only its own thread. */
export class AnalysisPool {
  readonly #threads = Array.from(
    { length: THREADS },
    () =>
      new Thread<Analyses>(siblingModule(import.meta.url, './analysis-thread'), {
        resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
      }),
  );
  readonly #free = [...this.#threads];
  readonly #waiting: ((thread: Thread<Analyses>) => void)[] = [];
  #patience: NodeJS.Timeout | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  async run<Exports, Name extends keyof Exports & string>(
    signal: AbortSignal,
    { url }: ThreadModule<Exports>,
    name: Name,
    ...args: ArgumentsOf<Exports[Name]>
  ): Promise<ResultOf<Exports[Name]>> {
    signal.throwIfAborted();
    clearTimeout(this.#idleTimer);
    const thread = await new Promise<Thread<Analyses>>((resolve) => {
      this.#waiting.push(resolve);
      this.#handOut();
    });
    const overdue = (): Error =>
      new ScanFailure('analysis-limit', `Reading the reply took over ${DEADLINE_SECONDS} s.`);
    try {
      return await withDeadline(signal, DEADLINE_SECONDS * 1000, overdue, (deadline) =>
        untilAborted(
          thread.call('invoke', url, name, args) as Promise<ResultOf<Exports[Name]>>,
          deadline,
        ).finally(() => deadline.aborted && thread.stop()),
      );
    } catch (error) {
      if (codeOf(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new ScanFailure('analysis-limit', `Reading the reply took over ${HEAP_MB} MB of memory.`);
    } finally {
      this.#giveBack(thread);
    }
  }

  /** The threads start again when next needed. */
  async stop(): Promise<void> {
    clearTimeout(this.#idleTimer);
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }

  #handOut(isOverdue = false): void {
    while (this.#waiting.length > 0 && this.#free.length > 0) {
      const warm = this.#free.findLastIndex(({ isRunning }) => isRunning);
      if (warm < 0 && !isOverdue && this.#free.length < THREADS && this.#waiting.length < CROWD) {
        this.#patience ??= setTimeout(() => this.#handOut(true), PATIENCE_MS);
        return;
      }
      const [thread] = this.#free.splice(warm, 1);
      if (thread) this.#waiting.shift()?.(thread);
    }
  }

  #giveBack(thread: Thread<Analyses>): void {
    this.#free.push(thread);
    clearTimeout(this.#patience);
    this.#patience = undefined;
    this.#handOut();
    if (this.#free.length === THREADS) this.#idleTimer = setTimeout(() => void this.stop(), IDLE_MS).unref();
  }
}
