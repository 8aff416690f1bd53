import { setTimeout as sleep } from 'node:timers/promises';
import cron, { type ScheduledTask } from 'node-cron';
import { CommitPath } from '../../core/commit.ts';
import type { Runner, Watch } from '../../core/runner.ts';
import type { ScanLedger } from '../../core/scan-ledger.ts';
import type { Updates } from '../../core/updates.ts';
import { type Lane, LANES } from '../../model/scan.ts';
import type { WorkRequest } from '../../model/work.ts';
import type { Backlog } from '../../model/workers.ts';
import type { Scanner } from '../scanner.ts';
import type { Services } from '../services.ts';
import { readBacklog } from './backlog.ts';
import type { IndexParts } from './due-index.ts';
import { meterLanes } from './lane-meters.ts';
import { LaneWorker } from './lane-worker.ts';
import { LoopThrottle } from './loop-throttle.ts';
import { Schedule } from './schedule.ts';
import { WorkQueue } from './work-queue.ts';

export interface RunnerParts extends IndexParts {
  scanners: readonly Scanner[];
  services: Services;
  ledger: ScanLedger;
  updates: Updates;
}

const SWEEP_SCHEDULE = '*/2 * * * * *';
// While the browser works, the light lane keeps this share of its visits, so that scores hold.
const EASED_SHARE = 0.1;

/** The queue, both lanes and their cron schedules. Until started, it only accepts work. */
export class JobRunner implements Runner {
  readonly scanners: readonly Scanner[];
  readonly #parts: RunnerParts;
  readonly queue: WorkQueue;
  readonly #lanes: Record<Lane, LaneWorker>;
  readonly #ownLanes: Lane[];
  readonly #tasks: ScheduledTask[] = [];
  #sweeping: Promise<void> | null = null;

  constructor(parts: RunnerParts) {
    const { concurrency, leaseSeconds, roles } = parts.services.settings;
    this.scanners = parts.scanners;
    this.#parts = parts;
    this.queue = new WorkQueue(parts, new Schedule(parts.scanners), leaseSeconds * 1000);

    const laneParts = { ...parts, queue: this.queue, commits: new CommitPath(parts) };
    const browser = new LaneWorker(laneParts, 'browser', () => 1);
    const throttle = new LoopThrottle(concurrency, {
      active: () => light.activeCount,
      fill: () => light.fill(),
    });
    const eased = Math.ceil(concurrency * EASED_SHARE);
    const light: LaneWorker = new LaneWorker(laneParts, 'light', () =>
      Math.min(throttle.limit(), browser.isBusy ? eased : concurrency),
    );
    this.#lanes = { light, browser };
    this.#ownLanes = LANES.filter((lane) => roles.includes(lane));
    this.queue.on('changed', (domain, lane, work) => {
      if (this.#ownLanes.includes(lane)) this.#lanes[lane].notice(domain, work);
    });
    meterLanes(
      parts.services.meters,
      this.#ownLanes.map((lane) => [lane, this.#lanes[lane]]),
    );
  }

  unavailableReason(name: string): string | null {
    const scanner = this.scanners.find((candidate) => candidate.name === name);
    // Whether there is a browser is for the machines of that lane to tell.
    if (scanner?.lane === 'browser' && !this.#ownLanes.includes('browser')) return null;
    return scanner?.unavailable?.(this.#parts.services)?.message ?? null;
  }

  backlog(lane: Lane): Promise<Backlog[]> {
    return readBacklog(this.#parts, this.queue.schedule, lane);
  }

  request(domain: string, request: WorkRequest): Promise<void> {
    return this.queue.request(domain, request);
  }

  withdraw(domain: string, scanId: string): Promise<void> {
    return this.queue.withdraw(domain, scanId);
  }

  async pendingRequests(domain: string): Promise<WorkRequest[]> {
    return (await this.queue.read([domain])).flat().flatMap(({ work }) => work.requests);
  }

  reschedule(domain: string, readWatch: () => Promise<Watch | null>): Promise<void> {
    return this.queue.reschedule(domain, readWatch);
  }

  async nextDue(domains: readonly string[]): Promise<Map<string, Date>[]> {
    const now = this.#parts.clock.now();
    return (await this.queue.read(domains)).map((rows, index) => {
      const times = rows.flatMap(({ lane, work }) => [
        ...this.queue.schedule.dueTimes(domains[index] ?? '', lane, work),
      ]);
      return new Map(times.map(([scanner, time]) => [scanner, new Date(time || now)]));
    });
  }

  /** Works on everything that is due, now and on schedule. */
  start(): void {
    const { log } = this.#parts.services;
    const options = { timezone: 'UTC', suppressMissedWarning: true };
    const sweep = (): void =>
      void this.#sweep().catch((err: unknown) => log.warn({ err }, 'could not read the due index'));
    this.#tasks.push(cron.schedule(SWEEP_SCHEDULE, sweep, options));
    for (const lane of this.#ownLanes) this.#lanes[lane].open();
    sweep();
  }

  /** Works on all that is due, and resolves when none is left. */
  async runDue(): Promise<void> {
    for (const lane of this.#ownLanes) this.#lanes[lane].open();
    await this.#sweeping;
    await this.#sweep();
    await this.#whenIdle();
  }

  /** Starts on whatever one domain has due, and leaves the rest of the queue to others. */
  async attendTo(domain: string): Promise<void> {
    for (const { lane, work } of (await this.queue.read([domain])).flat()) {
      if (!this.#ownLanes.includes(lane)) continue;
      this.#lanes[lane].open();
      this.#lanes[lane].notice(domain, work);
    }
  }

  /** Stops schedules and claims, gives visits `graceMs` or until `hurry` aborts, then hands their work back. */
  async stop(graceMs: number, hurry?: AbortSignal): Promise<void> {
    for (const task of this.#tasks.splice(0)) await task.destroy();
    for (const lane of LANES) this.#lanes[lane].stopClaiming();

    const waited = new AbortController();
    const signal = AbortSignal.any([waited.signal, hurry ?? waited.signal]);
    await Promise.race([this.#whenIdle(), sleep(graceMs, null, { signal }).catch(() => null)]);
    waited.abort();

    for (const lane of LANES) this.#lanes[lane].stopVisits();
    await Promise.allSettled([this.#whenIdle(), this.#sweeping]);
  }

  async #whenIdle(): Promise<void> {
    await Promise.all(LANES.map((lane) => this.#lanes[lane].whenIdle()));
  }

  #sweep(): Promise<void> {
    const sweepLanes = async (): Promise<void> => {
      for (const lane of this.#ownLanes) await this.#lanes[lane].sweep();
    };
    return (this.#sweeping ??= sweepLanes().finally(() => (this.#sweeping = null)));
  }
}
