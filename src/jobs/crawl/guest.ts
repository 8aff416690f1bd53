import { setTimeout as sleep } from 'node:timers/promises';
import { isOnHost } from '../../analysis/crawl/urls.ts';
import type * as Robots from '../../analysis/robots.ts';
import { untilAborted } from '../../model/abort.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { threadModule } from '../analysis-pool.ts';
import { type Journey, sharedFetcher } from '../fetching/page-fetcher.ts';
import { problemOf } from '../fetching/reach.ts';
import type { Visit } from '../scanner.ts';
import { fetchRobots, policyAfter, type RobotsPolicy } from '../site/robots-policy.ts';

const ROBOTS = threadModule<typeof Robots>(import.meta.url, '../../analysis/robots');

const MAX_DELAY_SECONDS = 30;
const MAX_RETRY_WAIT_MS = 10_000;
const SECOND_LOOK_MS = 500;

export class Disallowed extends ScanFailure {
  constructor(url: string) {
    super('access-denied', `robots.txt forbids ${url}.`);
  }
}

function pause(ms: number, signal: AbortSignal): Promise<unknown> {
  return untilAborted(sleep(ms, null, { ref: false }), signal);
}

/** A crawl's requests. Each one to the site, a redirect's too, keeps to robots.txt and its Crawl-delay. */
export class Guest {
  readonly #host: string;
  readonly #policies = new Map<string, Promise<RobotsPolicy>>();
  #lastTurnAt = performance.now();

  constructor(host: string) {
    this.#host = host;
  }

  robotsOf(visit: Visit, origin: string): Promise<RobotsPolicy> {
    const policy =
      this.#policies.get(origin) ??
      fetchRobots(visit, origin, []).catch((error: unknown) => {
        if (error instanceof ScanFailure) return policyAfter(error);
        throw error;
      });
    this.#policies.set(origin, policy);
    return policy;
  }

  /** Asks once more after a server error, or after a short `Retry-After`. */
  async follow(visit: Visit, url: string, maxBytes?: number): Promise<Journey> {
    const { signal } = visit;
    const options = { signal, maxBytes, beforeRequest: (next: URL) => this.#awaitLeave(visit, next) };
    const journey = await visit.shared(sharedFetcher).follow(url, options);
    const asked = problemOf(journey)?.retryAfterMs ?? Infinity;
    const waitMs = journey.page?.status === 500 ? 0 : asked;
    if (waitMs > MAX_RETRY_WAIT_MS) return journey;
    await pause(waitMs + SECOND_LOOK_MS, signal);
    return visit.shared(sharedFetcher).follow(url, options);
  }

  async #awaitLeave(visit: Visit, { href, origin }: URL): Promise<void> {
    if (!isOnHost(href, this.#host)) return;
    const robots = await this.robotsOf(visit, origin);
    const objection = robots.objection(href);
    if (objection) throw objection;
    if (robots.file === null) return;
    const rule = await visit.analysis.run(visit.signal, ROBOTS, 'crawlRule', robots.file, href);
    if (!rule.isAllowed) throw new Disallowed(href);
    const now = performance.now();
    this.#lastTurnAt = Math.max(
      now,
      this.#lastTurnAt + Math.min(rule.delaySeconds, MAX_DELAY_SECONDS) * 1000,
    );
    if (this.#lastTurnAt > now) await pause(this.#lastTurnAt - now, visit.signal);
  }
}
