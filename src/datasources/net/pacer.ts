import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { untilAborted } from '../../model/abort.ts';
import { DAY_MS, MINUTE_MS } from '../../model/clock.ts';
import { siteOf } from '../../model/domain-name.ts';
import { Postponement, ScanFailure } from '../../model/outcome.ts';
import { TokenBucket } from '../../model/token-bucket.ts';

interface Site {
  bucket: TokenBucket;
  heldUntil: number;
}

// A longer wait would hold a worker, so the scan is rescheduled instead.
const MAX_WAIT_MS = 20_000;

/** How long a `Retry-After` header asks us to wait: a minute if it does not say, and a day at most. */
export function retryAfterMs(header: string | undefined, now = Date.now()): number {
  const text = header?.trim() ?? '';
  const ms = /^\d+$/.test(text) ? Number(text) * 1000 : /[a-z]{3}/i.test(text) ? Date.parse(text) - now : NaN;
  return Number.isNaN(ms) ? MINUTE_MS : Math.min(DAY_MS, Math.max(0, ms));
}

/** Spaces this process's requests to each registrable domain, across all scanners. */
export class Pacer {
  readonly #perSecond: number;
  readonly #wait: (ms: number) => Promise<unknown>;
  readonly #sites = new LRUCache<string, Site>({ max: 20_000 });

  constructor(perSecond: number, wait = (ms: number): Promise<unknown> => sleep(ms, null, { ref: false })) {
    this.#wait = wait;
    this.#perSecond = perSecond;
  }

  async waitTurn(host: string, signal: AbortSignal): Promise<void> {
    const { bucket } = this.#siteUnlessHeld(host);
    const waitMs = bucket.waitMs(performance.now());
    if (waitMs > MAX_WAIT_MS) {
      throw new Postponement(`Too many scans are waiting their turn at ${siteOf(host)}.`, waitMs);
    }
    bucket.take();
    if (waitMs === 0) return;
    await untilAborted(this.#wait(waitMs), signal);
    // The site may have asked for a pause while we waited.
    this.#siteUnlessHeld(host);
  }

  /** Obeys a site that told us to slow down. */
  hold(host: string, ms: number): void {
    const site = this.#site(host);
    site.heldUntil = Math.max(site.heldUntil, performance.now() + ms);
  }

  #siteUnlessHeld(host: string): Site {
    const site = this.#site(host);
    const leftMs = site.heldUntil - performance.now();
    if (leftMs <= 0) return site;
    const seconds = Math.ceil(leftMs / 1000);
    throw new ScanFailure('rate-limited', `${host} asked us to stay away for another ${seconds} s.`, leftMs);
  }

  #site(host: string): Site {
    const name = siteOf(host);
    const site = this.#sites.get(name) ?? {
      bucket: new TokenBucket(this.#perSecond, 2 * this.#perSecond),
      heldUntil: 0,
    };
    this.#sites.set(name, site);
    return site;
  }
}
