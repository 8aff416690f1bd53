import { siteOf } from '../../model/domain-name.ts';
import type { Lane } from '../../model/scan.ts';
import { isPageId, targetOf } from '../../model/target.ts';
import { type Hint, PRIORITIES, type Priority } from '../../model/work.ts';
import { DueReader, type IndexParts } from './due-index.ts';
import { HintPool } from './hint-pool.ts';
import type { Work } from './schedule.ts';
import { type VisitParts, VisitRun } from './visit-run.ts';

// Subdomains share their site's pacing, so more visits at once would only wait on one another.
const VISITS_PER_SITE = 2;

/** Turns one lane's due hints into claims and visits, up to its concurrency. */
export class LaneWorker {
  readonly #parts: VisitParts & IndexParts;
  readonly #lane: Lane;
  readonly #concurrency: () => number;
  readonly #pool = new HintPool();
  readonly #readers: DueReader[];
  /** Hints being claimed or visited. */
  readonly #active = new Map<Hint, Promise<void>>();
  readonly #visits = new Map<VisitRun, string>();
  readonly #sites = new Map<string, { active: number; waiting: Hint[] }>();
  /** Hints whose claim met a store fault, kept for the next sweep. */
  readonly #postponed: Hint[] = [];
  #state: 'paused' | 'open' | 'stopping' = 'paused';

  constructor(parts: VisitParts & IndexParts, lane: Lane, concurrency: () => number) {
    this.#parts = parts;
    this.#lane = lane;
    this.#concurrency = concurrency;
    this.#readers = PRIORITIES.map((priority) => new DueReader(parts, lane, priority));
  }

  get activeCount(): number {
    return this.#active.size;
  }

  get isBusy(): boolean {
    return this.#active.size > 0;
  }

  /** For each priority, the hints held and the age of the oldest. */
  waiting(): { priority: Priority; count: number; lagSeconds: number }[] {
    const now = this.#parts.clock.now();
    return PRIORITIES.map((priority) => {
      const times = Array.from(this.#pool.waiting(priority), ({ dueAt }) => dueAt.getTime());
      const oldest = times.reduce((a, b) => Math.min(a, b), now);
      return { priority, count: times.length, lagSeconds: (now - oldest) / 1000 };
    });
  }

  open(): void {
    this.#state = 'open';
    this.fill();
  }

  stopClaiming(): void {
    this.#state = 'paused';
  }

  stopVisits(): void {
    this.#state = 'stopping';
    for (const visit of this.#visits.keys()) visit.stop();
  }

  async whenIdle(): Promise<void> {
    while (this.isBusy) await Promise.all(this.#active.values());
  }

  /** Acts at once on a change that this process made, without waiting for the index. */
  notice(domain: string, work: Work): void {
    const visits = [...this.#visits.keys().filter((visit) => this.#visits.get(visit) === domain)];
    for (const visit of visits) visit.notice(work);
    const now = this.#parts.clock.now();
    const hint = this.#parts.queue.schedule.nextHint(domain, this.#lane, work, now);
    if (hint === null || hint.dueAt.getTime() > now) return;
    // Work that has just had its turn goes to the back of the line.
    if (visits.length > 0) this.#pool.remove(hint);
    this.#pool.offer(hint);
    this.fill();
  }

  /** Takes newly due hints from the index. */
  async sweep(): Promise<void> {
    for (const hint of this.#postponed.splice(0)) this.#pool.add(hint);
    try {
      for (const reader of this.#readers) {
        await reader.read(this.#pool.room(reader.priority), (hint) => this.#pool.add(hint));
        await reader.save(() => this.#oldestPending(reader.priority));
      }
    } finally {
      this.fill();
    }
  }

  #oldestPending(priority: Priority): number {
    const parked = this.#sites.values().flatMap((site) => site.waiting);
    return [...this.#pool.waiting(priority), ...this.#active.keys(), ...this.#postponed, ...parked]
      .filter((hint) => hint.priority === priority)
      .reduce((oldest, hint) => Math.min(oldest, hint.dueAt.getTime()), Infinity);
  }

  /** Starts visits while there is room. */
  fill(): void {
    while (this.#state === 'open' && this.#active.size < this.#concurrency()) {
      const hint = this.#pool.take();
      if (hint === undefined) return;
      const name = siteOf(isPageId(hint.domain) ? targetOf(hint.domain).domain.name : hint.domain);
      const site = this.#sites.get(name) ?? { active: 0, waiting: [] };
      this.#sites.set(name, site);
      if (site.active >= VISITS_PER_SITE) {
        site.waiting[hint.priority === 'requested' ? 'unshift' : 'push'](hint);
        continue;
      }
      site.active++;
      const done = (): void => {
        this.#active.delete(hint);
        site.active--;
        // The last visit lets all go: the pool may merge a hint away, which would strand those behind it.
        for (const next of site.waiting.splice(0, site.active === 0 ? Infinity : 1)) this.#pool.add(next);
        if (site.active === 0) this.#sites.delete(name);
        this.fill();
      };
      this.#active.set(hint, this.#visit(hint).finally(done));
    }
  }

  async #visit(hint: Hint): Promise<void> {
    let visit: VisitRun | undefined;
    try {
      const claim = await this.#parts.queue.claim(hint.domain, this.#lane);
      if (claim === null) return;
      visit = new VisitRun(this.#parts, claim);
      this.#visits.set(visit, hint.domain);
      const run = visit.run();
      if (this.#state === 'stopping') visit.stop();
      await run;
    } catch (err) {
      this.#parts.services.log.warn(
        { err, domain: hint.domain, lane: this.#lane },
        'a visit failed, and will be retried',
      );
      this.#postponed.push(hint);
    } finally {
      if (visit) this.#visits.delete(visit);
    }
  }
}
