import { EventEmitter } from 'node:events';

// Work done by another process reaches us only through the store.
const POLL_MS = 2000;

export type Topic = `scan:${string}` | `domain:${string}` | `alerts:${string}`;

/** Tells subscribers that something they show may have changed. */
export class Updates {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  announce(topic: Topic): void {
    this.#emitter.emit(topic);
  }

  /** Yields what `read` gives now, then each time that differs, until `isLast` holds or the reader leaves. */
  watch<T>(topic: Topic, read: () => Promise<T>, isLast: (state: T) => boolean): AsyncIterableIterator<T> {
    let isOpen = true;
    let wake = Promise.withResolvers<void>();
    const notify = (): void => wake.resolve();
    const emitter = this.#emitter;

    async function* states(): AsyncGenerator<T, void> {
      const poll = setInterval(notify, POLL_MS);
      emitter.on(topic, notify);
      try {
        for (let sent: string | undefined; isOpen; await wake.promise) {
          wake = Promise.withResolvers();
          const state = await read();
          const fingerprint = JSON.stringify(state);
          if (fingerprint !== sent) yield state;
          if (isLast(state)) return;
          sent = fingerprint;
        }
      } finally {
        clearInterval(poll);
        emitter.off(topic, notify);
      }
    }

    const generator = states();
    const iterator: AsyncIterableIterator<T> = {
      next: () => generator.next(),
      // A generator's own return() would wait for the next change before it took effect.
      return: () => {
        isOpen = false;
        notify();
        return generator.return();
      },
      [Symbol.asyncIterator]: () => iterator,
    };
    return iterator;
  }
}
