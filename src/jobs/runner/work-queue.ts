import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Origin } from '../../core/commit.ts';
import type { Watch } from '../../core/runner.ts';
import { updateRow } from '../../datasources/store/rows.ts';
import { domainWork } from '../../datasources/tables/work.ts';
import { MINUTE_MS, type Version } from '../../model/clock.ts';
import type { Attempt } from '../../model/outcome.ts';
import { type Lane, LANES } from '../../model/scan.ts';
import { targetOf } from '../../model/target.ts';
import type { Unfinished, WorkRequest } from '../../model/work.ts';
import { type IndexParts, writeHint } from './due-index.ts';
import { withFirstVisit } from './first-visit.ts';
import { isLeased, NO_WORK, type Schedule, unfinishedOf, type Work } from './schedule.ts';

/** One visit's hold on a domain in a lane. */
export interface Claim extends Origin {
  lane: Lane;
  owner: string;
  claimedAt: Date;
  /** The row as it was claimed. */
  work: Work;
}

export interface Settlement {
  attempts: ReadonlyMap<string, Attempt>;
  /** The scans that have been told of those attempts. */
  served: ReadonlySet<string>;
  /** When each scanner that is not done wants to run again. */
  resumeTimes?: ReadonlyMap<string, Date>;
}

type Edit = (work: Work, now: number) => Work | null | Promise<Work | null>;

/** Every change to the work rows, whose `domain` is a target's id. It emits `changed` for each one that this process makes. */
export class WorkQueue extends EventEmitter<{ changed: [domain: string, lane: Lane, work: Work] }> {
  readonly schedule: Schedule;
  readonly leaseMs: number;
  readonly #parts: IndexParts;

  constructor(parts: IndexParts, schedule: Schedule, leaseMs: number) {
    super();
    this.#parts = parts;
    this.schedule = schedule;
    this.leaseMs = leaseMs;
  }

  /** For each domain, its row in each lane. */
  async read(domains: readonly string[]): Promise<{ lane: Lane; work: Work }[][]> {
    const keys = domains.flatMap((domain) => LANES.map((lane) => ({ domain, lane })));
    const rows = await this.#parts.store.getMany(domainWork, keys);
    return domains.map((_, d) =>
      LANES.map((lane, l) => ({ lane, work: rows[d * LANES.length + l] ?? NO_WORK })),
    );
  }

  async request(domain: string, request: WorkRequest): Promise<void> {
    await inEachLane((lane) => {
      const scanners = request.scanners.filter((name) => this.#isInLane(name, lane));
      if (scanners.length === 0) return null;
      return this.#change(domain, lane, (work) => ({
        ...work,
        requests: [...without(work.requests, request.scanId), { ...request, scanners }],
      }));
    });
  }

  async withdraw(domain: string, scanId: string): Promise<void> {
    await inEachLane((lane) =>
      this.#change(domain, lane, (work) => {
        const requests = without(work.requests, scanId);
        return requests.length === work.requests.length ? null : { ...work, requests };
      }),
    );
  }

  // It writes even when nothing differs: only a write can conflict with a rival's older reading.
  async reschedule(domain: string, readWatch: () => Promise<Watch | null>): Promise<void> {
    await inEachLane((lane) =>
      this.#change(domain, lane, async (work) => {
        const watch = await readWatch();
        return { ...work, refresh_hours: watch?.refreshHours ?? null, sponsor: watch?.sponsor ?? null };
      }),
    );
  }

  /** Gives a discovered domain its first visit, at the lowest priority. */
  discover(domain: string): Promise<void> {
    return this.#change(domain, 'light', (work, now) => withFirstVisit(work, this.schedule.scanners, now));
  }

  /** Takes the lease if the row has work due and no live owner. */
  async claim(domain: string, lane: Lane): Promise<Claim | null> {
    const owner = randomUUID();
    const work = await this.#update(domain, lane, async (current, now) => {
      const isWanted = this.schedule.readyTime(domain, lane, current) <= now;
      if (isLeased(current, now) || !(isWanted || current.lease)) {
        // The hint that led here is spent, so leave the next.
        await this.hint(domain, lane, current);
        return null;
      }
      // Later than the last claim even if that process's clock ran ahead, since versions rest on it.
      const claimedAt = new Date(Math.max(now, (current.claimed_at?.getTime() ?? 0) + 1));
      const claimed: Work = {
        ...current,
        lease: { owner, until: new Date(now + this.leaseMs), deadline: new Date(now + this.#visitMs(lane)) },
        claimed_at: claimedAt,
        started_at: current.started_at ?? claimedAt,
        attempts: (current.attempts ?? 0) + 1,
      };
      await this.hint(domain, lane, claimed);
      return claimed;
    });
    if (work.lease?.owner !== owner || !work.claimed_at || !work.started_at) return null;

    const { claimed_at: claimedAt, started_at: startedAt } = work;
    let version = claimedAt.getTime() * 1000;
    return {
      target: targetOf(domain),
      lane,
      owner,
      claimedAt,
      startedAt,
      work,
      isUntracked: work.refresh_hours === null,
      nextVersion: () => version++,
    };
  }

  /** Makes every later claim's versions greater than `version`. False while a visit runs, or if one has begun since. */
  async fence(domain: string, version: Version): Promise<boolean> {
    const at = new Date(Math.floor(version / 1000));
    const isFree = (work: Work, now: number): boolean =>
      !isLeased(work, now) && (work.claimed_at ?? at) <= at;
    const rows = await Promise.all(
      LANES.map((lane) =>
        this.#update(domain, lane, (work, now) => (isFree(work, now) ? { ...work, claimed_at: at } : null)),
      ),
    );
    return rows.every(
      (work) => work.claimed_at?.getTime() === at.getTime() && isFree(work, this.#parts.clock.now()),
    );
  }

  /** The heartbeat. Null once the lease is lost, or past its deadline. */
  async renew({ target, lane, owner }: Claim): Promise<Work | null> {
    const work = await this.#update(target.id, lane, (current, now) => {
      if (current.lease?.owner !== owner) return null;
      const until = new Date(Math.min(now + this.leaseMs, current.lease.deadline.getTime()));
      return { ...current, lease: { ...current.lease, until } };
    });
    return work.lease?.owner === owner && isLeased(work, this.#parts.clock.now()) ? work : null;
  }

  /** Stores what a scanner needs to carry on, even after a crash. False once the lease is another's. */
  async keepNote({ target, lane, owner, claimedAt }: Claim, scanner: string, note: string): Promise<boolean> {
    const work = await this.#update(target.id, lane, (current) => {
      if (current.lease?.owner !== owner) return null;
      const others = current.unfinished.filter((entry) => entry.scanner !== scanner);
      return { ...current, unfinished: [...others, { scanner, resumeAt: claimedAt, note }] };
    });
    return work.lease?.owner === owner;
  }

  /** Records what the visit finished and frees the row. What it did not finish stays due. */
  async release({ target, lane, owner, claimedAt }: Claim, settlement: Settlement): Promise<void> {
    const { attempts, served } = settlement;
    const remainderOf = (request: WorkRequest): WorkRequest[] => {
      if (!served.has(request.scanId)) return [request];
      const scanners = request.scanners.filter((name) => !attempts.has(name) && this.#isInLane(name, lane));
      return scanners.length > 0 ? [{ ...request, scanners }] : [];
    };
    await this.#change(target.id, lane, (work) => {
      if (work.lease?.owner !== owner) return null;
      const runs = [
        ...work.runs.filter((run) => !attempts.has(run.scanner)),
        ...attempts.values().map((attempt) => this.schedule.runAfter(work, attempt, claimedAt)),
      ];
      return {
        ...work,
        runs,
        requests: work.requests.flatMap(remainderOf),
        unfinished: unfinishedAfter(work, settlement),
        lease: null,
        started_at: null,
        attempts: 0,
      };
    });
  }

  /** Notes in the due index when the row next needs a look. */
  async hint(domain: string, lane: Lane, work: Work): Promise<void> {
    const hint = this.schedule.nextHint(domain, lane, work, this.#parts.clock.now());
    if (hint) await writeHint(this.#parts, hint);
  }

  async #change(domain: string, lane: Lane, edit: Edit): Promise<void> {
    const work = await this.#update(domain, lane, async (current, now) => {
      const edited = await edit(current, now);
      if (edited === null) return null;
      const tidied = this.schedule.withoutAbandoned(domain, lane, edited, now);
      // The hint goes first: one without work is harmless, and work without one would wait for healing.
      await this.hint(domain, lane, tidied);
      return tidied;
    });
    this.emit('changed', domain, lane, work);
  }

  async #update(domain: string, lane: Lane, edit: Edit): Promise<Work> {
    const { store, clock } = this.#parts;
    return (
      (await updateRow(store, domainWork, { domain, lane }, (row) => edit(row ?? NO_WORK, clock.now()))) ??
      NO_WORK
    );
  }

  #isInLane(name: string, lane: Lane): boolean {
    return this.schedule.scanners.some((scanner) => scanner.name === name && scanner.lane === lane);
  }

  #visitMs(lane: Lane): number {
    const timeouts = this.schedule.scanners
      .filter((scanner) => scanner.lane === lane)
      .map((s) => s.timeoutSeconds);
    // The browser's scanners take turns, and the others run together.
    const seconds =
      lane === 'browser' ? timeouts.reduce((sum, next) => sum + next, 0) : Math.max(0, ...timeouts);
    return seconds * 1000 + MINUTE_MS;
  }
}

function unfinishedAfter(
  work: Work,
  { attempts, resumeTimes = new Map<string, Date>() }: Settlement,
): Unfinished[] {
  const waiting = [...resumeTimes].map(([scanner, resumeAt]) => ({
    scanner,
    resumeAt,
    note: unfinishedOf(work, scanner)?.note ?? null,
  }));
  return [
    ...work.unfinished.filter(({ scanner }) => !attempts.has(scanner) && !resumeTimes.has(scanner)),
    ...waiting,
  ];
}

function without(requests: WorkRequest[], scanId: string): WorkRequest[] {
  return requests.filter((request) => request.scanId !== scanId);
}

async function inEachLane(task: (lane: Lane) => Promise<void> | null): Promise<void> {
  await Promise.all(LANES.map(async (lane) => task(lane)));
}
