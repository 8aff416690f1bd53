import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { untilAborted } from '../../model/abort.ts';
import { type Clock, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import { Postponement, ScanFailure } from '../../model/outcome.ts';
import { TokenBucket } from '../../model/token-bucket.ts';

const SCHEDULED_PATIENCE_MS = 2 * SECOND_MS;
const REQUESTED_PATIENCE_MS = MINUTE_MS;
const FIRST_BACKOFF_MS = MINUTE_MS;
const MAX_BACKOFF_MS = 4 * HOUR_MS;

export interface Asker {
  signal: AbortSignal;
  isRequested(): boolean;
}

interface Server {
  bucket: TokenBucket;
  /** The last time given to a scan that was put off. */
  bookedUntil: number;
  heldUntil: number;
  backoffMs: number;
}

/** Spaces this process's queries to each registry server, and stays away from one that throttles. */
export class RegistryPacer {
  readonly #clock: Clock;
  readonly #intervalMs: number;
  readonly #servers = new LRUCache<string, Server>({ max: 5000 });

  constructor(clock: Clock, perMinute: number) {
    this.#clock = clock;
    this.#intervalMs = MINUTE_MS / perMinute;
  }

  async waitTurn(host: string, asker: Asker): Promise<void> {
    const server = this.#server(host);
    this.#refuseIfHeld(host, asker);
    const waitMs = server.bucket.waitMs(performance.now());
    if (waitMs > (asker.isRequested() ? REQUESTED_PATIENCE_MS : SCHEDULED_PATIENCE_MS)) {
      throw new Postponement(`Too many scans are waiting their turn at ${host}.`, this.#book(server, waitMs));
    }
    server.bucket.take();
    if (waitMs === 0) return;
    await untilAborted(sleep(waitMs, null, { ref: false }), asker.signal);
    this.#refuseIfHeld(host, asker);
  }

  /** Stays away for as long as the server asked, or else twice as long as last time. Gives the failure to throw. */
  throttled(host: string, words: string, askedMs: number | null): ScanFailure {
    const server = this.#server(host);
    const now = this.#clock.now();
    // Queries that were already under way tell of the same limit.
    if (now >= server.heldUntil) {
      server.backoffMs = Math.min(MAX_BACKOFF_MS, Math.max(FIRST_BACKOFF_MS, 2 * server.backoffMs));
    }
    server.heldUntil = Math.max(server.heldUntil, now + (askedMs ?? server.backoffMs));
    return new ScanFailure('rate-limited', `${host} is throttling us: ${words}`, server.heldUntil - now);
  }

  answered(host: string): void {
    const server = this.#server(host);
    if (this.#clock.now() >= server.heldUntil) server.backoffMs = 0;
  }

  #refuseIfHeld(host: string, asker: Asker): void {
    const server = this.#server(host);
    const leftMs = server.heldUntil - this.#clock.now();
    if (leftMs <= 0) return;
    const message = `${host} throttled us, so it is left alone for another ${Math.ceil(leftMs / 1000)} s.`;
    throw asker.isRequested()
      ? new ScanFailure('rate-limited', message, leftMs)
      : new Postponement(message, this.#book(server, leftMs));
  }

  /** Gives each scan that is put off a turn of its own, so that they come back at the server's pace. */
  #book(server: Server, leastMs: number): number {
    const now = this.#clock.now();
    const waitMs = Math.max(leastMs, server.bookedUntil + this.#intervalMs - now);
    // With more than a day's work waiting, the rest is scattered over the next day.
    if (waitMs > DAY_MS) return DAY_MS * (1 + Math.random());
    server.bookedUntil = now + waitMs;
    return waitMs;
  }

  #server(host: string): Server {
    const perSecond = SECOND_MS / this.#intervalMs;
    const server = this.#servers.get(host) ?? {
      bucket: new TokenBucket(perSecond, Math.max(1, perSecond)),
      bookedUntil: 0,
      heldUntil: 0,
      backoffMs: 0,
    };
    this.#servers.set(host, server);
    return server;
  }
}
