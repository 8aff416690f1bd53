import { MINUTE_MS } from '../../../model/clock.ts';

// A certificate appears in several logs within minutes. Hosts are remembered for one or two generations.
const GENERATION_HOSTS = 200_000;
const GENERATION_MS = 10 * MINUTE_MS;

/** Hosts on their way to the store: bounded, and without those that came a moment ago. */
export class HostBuffer {
  readonly #hosts: string[] = [];
  readonly #times: number[] = [];
  readonly #limit: number;
  #recent = new Set<string>();
  #older = new Set<string>();
  #renewAt = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get size(): number {
    return this.#hosts.length;
  }

  /** When the source saw the host that has waited longest. */
  get oldest(): number | undefined {
    return this.#times[0];
  }

  /** A dropped host is not remembered, so its next certificate has another chance. */
  offer(host: string, seenAt: number, now: number): 'kept' | 'repeats' | 'dropped' {
    if (this.#recent.size >= GENERATION_HOSTS || now >= this.#renewAt) {
      [this.#older, this.#recent] = [this.#recent, new Set()];
      this.#renewAt = now + GENERATION_MS;
    }
    const plain = host.toLowerCase().replace(/^(?:\*|www)\./, '');
    if (this.#recent.has(plain) || this.#older.has(plain)) return 'repeats';
    if (this.size >= this.#limit) return 'dropped';
    this.#recent.add(plain);
    this.#hosts.push(host);
    this.#times.push(seenAt);
    return 'kept';
  }

  take(count: number): { hosts: string[]; times: number[] } {
    return { hosts: this.#hosts.splice(0, count), times: this.#times.splice(0, count) };
  }
}
