import pLimit from 'p-limit';
import { rowsOf } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { domainsProcessed, factsKey } from '../datasources/tables/domains-processed.ts';
import { trackedDomains, userDomainPrefs } from '../datasources/tables/profiles.ts';
import type { Values } from '../datasources/tables/table.ts';
import { hoursInEffect, type TrackedDomain } from '../model/account.ts';
import type { Clock, Versions } from '../model/clock.ts';
import { type DomainName, splitName } from '../model/domain-name.ts';
import type { Limits } from '../model/plan.ts';
import { markTarget, markWithPages } from './alerts/marks.ts';
import type { Intake } from './intake.ts';
import type { Pages } from './pages.ts';
import { refit } from './plans/standing.ts';
import type { Runner, Watch } from './runner.ts';

export const DEFAULT_REFRESH_HOURS = 24;
const NAMES_AT_ONCE = 50;

interface Parts {
  store: Store;
  clock: Clock;
  versions: Versions;
  intake: Intake;
  runner: Runner;
  pages: Pages;
}

export function toTracked(name: string, row: Values<typeof trackedDomains>): TrackedDomain {
  return {
    name,
    refreshHours: row.refresh_hours ?? DEFAULT_REFRESH_HOURS,
    group: row.group_name,
    isPaused: row.is_paused ?? false,
    thresholdScoreToNotify: row.threshold_score_to_notify,
    trackedAt: row.tracked_at,
    isOverLimit: row.is_over_limit ?? false,
    floorHours: row.floor_hours,
    maxPages: row.max_pages,
  };
}

/** Stores who watches which domain, in the user's turn. Their own list is written last, so a retry repairs a crash. */
export class Watchers {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** In order of name. */
  async *of(uid: string, after: { name: string } | null = null): AsyncGenerator<TrackedDomain> {
    for await (const row of rowsOf(this.#parts.store, trackedDomains, { uid }, after))
      yield toTracked(row.name, row);
  }

  save(uid: string, all: TrackedDomain[]): Promise<void> {
    return this.#each(all, (tracked) => this.#saveOne(uid, tracked));
  }

  remove(uid: string, names: string[]): Promise<void> {
    const { store, versions, pages } = this.#parts;
    return this.#each(names, async (name) => {
      const domain = splitName(name);
      await store.delete(userDomainPrefs, { ...factsKey(domain), uid }, versions.next());
      await this.#reschedule(domain);
      await pages.follow(uid, name, false);
      await store.delete(trackedDomains, { uid, name }, versions.next());
      await markTarget(this.#parts, name);
    });
  }

  /** Pauses, resumes and slows domains as these limits ask, and tells how many changed. */
  async fit(uid: string, limits: Limits | null): Promise<number> {
    const changed = refit(await Array.fromAsync(this.of(uid)), limits);
    await this.save(uid, changed);
    return changed.length;
  }

  /** Even after a failure it waits for the rest, so that no write outlasts the user's turn. */
  async #each<T>(items: T[], task: (item: T) => Promise<void>): Promise<void> {
    const limit = pLimit(NAMES_AT_ONCE);
    const results = await Promise.allSettled(items.map((item) => limit(task, item)));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  async #saveOne(uid: string, tracked: TrackedDomain): Promise<void> {
    const { store, versions, intake, pages } = this.#parts;
    const domain = splitName(tracked.name);
    await intake.admitFromUser(domain, uid);
    const version = versions.next();
    const shared = { is_paused: tracked.isPaused, threshold_score_to_notify: tracked.thresholdScoreToNotify };
    const prefs = { ...shared, refresh_hours: hoursInEffect(tracked) };
    await store.patch(userDomainPrefs, { ...factsKey(domain), uid }, prefs, { version });
    await this.#reschedule(domain);
    const listed = {
      ...shared,
      refresh_hours: tracked.refreshHours,
      group_name: tracked.group,
      tracked_at: tracked.trackedAt,
      is_over_limit: tracked.isOverLimit,
      floor_hours: tracked.floorHours,
      max_pages: tracked.maxPages,
    };
    await store.patch(trackedDomains, { uid, name: tracked.name }, listed, { version });
    await pages.follow(uid, tracked.name, true);
    await markWithPages(this.#parts, uid, tracked.name);
  }

  async #reschedule(domain: DomainName): Promise<void> {
    const { store, versions, runner } = this.#parts;
    await runner.reschedule(domain.name, async () => (await this.#read(domain)).watch);
    // Taken before the read, so that of two users' changes at once, the reading that saw both wins.
    const version = versions.next();
    const { watch, isTracked } = await this.#read(domain);
    const values = { user_managed: isTracked, refresh_hours: watch?.refreshHours ?? null };
    await store.patch(domainsProcessed, factsKey(domain), values, { version });
  }

  async #read(domain: DomainName): Promise<{ watch: Watch | null; isTracked: boolean }> {
    let watch: Watch | null = null;
    let isTracked = false;
    for await (const prefs of rowsOf(this.#parts.store, userDomainPrefs, factsKey(domain))) {
      isTracked = true;
      if (prefs.is_paused) continue;
      const refreshHours = prefs.refresh_hours ?? DEFAULT_REFRESH_HOURS;
      if (watch === null || refreshHours < watch.refreshHours) watch = { refreshHours, sponsor: prefs.uid };
    }
    return { watch, isTracked };
  }
}
