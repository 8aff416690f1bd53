import { type Clock, MINUTE_MS } from '../../../model/clock.ts';
import type { HostSighting } from '../../../model/discovery.ts';

// A certificate appears in several logs within minutes. Hosts are remembered for one or two generations.
const GENERATION_HOSTS = 100_000;
const GENERATION_MS = 10 * MINUTE_MS;

/** Hosts on their way to the store: bounded, and without those that came a moment ago. */
export class HostBuffer {
  readonly #waiting: HostSighting[] = [];
  readonly #limit: number;
  readonly #clock: Clock;
  #recent = new Set<string>();
  #older = new Set<string>();
  #renewAt = 0;

  constructor(limit: number, clock: Clock) {
    this.#limit = limit;
    this.#clock = clock;
  }

  get size(): number {
    return this.#waiting.length;
  }

  /** A dropped host is not remembered, so its next certificate has another chance. */
  offer(host: string, seenAt: Date | undefined): 'kept' | 'repeats' | 'dropped' {
    const now = this.#clock.now();
    if (this.#recent.size >= GENERATION_HOSTS || now >= this.#renewAt) {
      [this.#older, this.#recent] = [this.#recent, new Set()];
      this.#renewAt = now + GENERATION_MS;
    }
    const plain = host.toLowerCase().replace(/^\*\./, '');
    if (this.#recent.has(plain) || this.#older.has(plain)) return 'repeats';
    if (this.#waiting.length >= this.#limit) return 'dropped';
    this.#recent.add(plain);
    this.#waiting.push({ host: plain, seenAt: seenAt ?? new Date(now) });
    return 'kept';
  }

  /** The oldest, which stay until they are removed. */
  first(count: number): HostSighting[] {
    return this.#waiting.slice(0, count);
  }

  remove(count: number): void {
    this.#waiting.splice(0, count);
  }
}
