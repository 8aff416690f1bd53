import { LRUCache } from 'lru-cache';
import { type Clock, MINUTE_MS } from '../../model/clock.ts';
import { KeyedMutex } from '../../model/keyed-mutex.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Asker } from './registry-pacer.ts';

const FAILURE_KEPT_MS = 4 * MINUTE_MS;

interface Entry<T> {
  found?: { value: T; at: number };
  failed?: { failure: ScanFailure; at: number };
}

/** Remembers answers by key, so that visits that need the same one ask for it once. */
export class Recall<T> {
  readonly #clock: Clock;
  readonly #entries: LRUCache<string, Entry<T>>;
  readonly #mutex = new KeyedMutex();

  constructor(clock: Clock, max: number) {
    this.#clock = clock;
    this.#entries = new LRUCache({ max });
  }

  /** A failure is shared with those who were waiting for it, and for a few minutes with scheduled scans. */
  get(key: string, maxAgeMs: number, asker: Asker, load: () => Promise<T>): Promise<T> {
    const askedAt = this.#clock.now();
    return this.#mutex.run(key, async () => {
      asker.signal.throwIfAborted();
      const entry = this.#entries.get(key) ?? {};
      const { found, failed } = entry;
      if (found && found.at > askedAt - maxAgeMs) return found.value;
      if (failed && failed.at > askedAt - (asker.isRequested() ? 0 : FAILURE_KEPT_MS)) throw failed.failure;
      try {
        const value = await load();
        this.#entries.set(key, { found: { value, at: this.#clock.now() } });
        return value;
      } catch (error) {
        // The pacer remembers throttling, and a visit's own deadline says nothing of the server.
        if (error instanceof ScanFailure && error.code !== 'rate-limited' && !asker.signal.aborted) {
          this.#entries.set(key, { ...entry, failed: { failure: error, at: this.#clock.now() } });
        }
        throw error;
      }
    });
  }

  /** As `get`, but a failure gives the last answer, however old. */
  async getOrLast(key: string, maxAgeMs: number, asker: Asker, load: () => Promise<T>): Promise<T> {
    try {
      return await this.get(key, maxAgeMs, asker, load);
    } catch (error) {
      const last = this.#entries.get(key)?.found;
      if (last === undefined || !(error instanceof ScanFailure)) throw error;
      return last.value;
    }
  }
}
