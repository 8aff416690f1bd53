import { untilAborted } from '../../model/abort.ts';

/** Lets a few tasks run at once, and the others in order of arrival. */
export class Turns {
  #free: number;
  readonly #waiting: (() => void)[] = [];

  constructor(count: number) {
    this.#free = count;
  }

  get isFree(): boolean {
    return this.#free > 0;
  }

  async take<T>(signal: AbortSignal, task: () => Promise<T>): Promise<T> {
    const turn = new Promise<void>((resolve) => {
      if (!this.isFree) return void this.#waiting.push(resolve);
      this.#free--;
      resolve();
    });
    try {
      await untilAborted(turn, signal);
      return await task();
    } finally {
      // One that gave up waiting passes its turn on when it comes.
      void turn.then(() => {
        const next = this.#waiting.shift();
        if (next) next();
        else this.#free++;
      });
    }
  }
}
