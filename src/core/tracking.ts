import type { Store } from '../datasources/store/store.ts';
import { factsKey } from '../datasources/tables/domains-processed.ts';
import { trackedDomains, userDomainPrefs } from '../datasources/tables/profiles.ts';
import type { TrackedDomain, Viewer } from '../model/account.ts';
import type { Clock } from '../model/clock.ts';
import { splitName } from '../model/domain-name.ts';
import { quote, Refusal } from '../model/errors.ts';
import type { Page, PageRequest } from '../model/page.ts';
import { requireWriter } from './access.ts';
import { erasedIn } from './erasure/erased.ts';
import { cleanLabel } from './input.ts';
import { Paging } from './paging.ts';
import type { PlanBook } from './plans/plan-book.ts';
import { type Quotas, tooManyStarts } from './plans/quotas.ts';
import { termsOf } from './plans/standing.ts';
import type { Turns } from './plans/turns.ts';
import { changesOf, type Named, parseNames, type Preferences } from './preferences.ts';
import { DEFAULT_REFRESH_HOURS, toTracked, type Watchers } from './watchers.ts';

export { MAX_REFRESH_HOURS } from '../model/plan.ts';
export { MAX_NAMES_PER_CALL } from './preferences.ts';
export { DEFAULT_REFRESH_HOURS, toTracked } from './watchers.ts';

/** A user's tracked domains are one partition, which must stay bounded. */
export const MAX_TRACKED_PER_USER = 100_000;

export interface TrackRequest extends Preferences {
  names: string[];
}

/** One of the two. */
export interface Selection {
  names?: string[] | null;
  inGroup?: string | null;
}

export interface Group {
  name: string;
  size: number;
  pausedCount: number;
}

interface Changed {
  tracked: TrackedDomain[];
  refusals: Refusal[];
}

interface Chosen {
  named: Named[];
  refusals: Refusal[];
}

interface Parts {
  store: Store;
  clock: Clock;
  watchers: Watchers;
  book: PlanBook;
  quotas: Quotas;
  turns: Turns;
}

const UNSET = {
  refreshHours: DEFAULT_REFRESH_HOURS,
  group: null,
  thresholdScoreToNotify: null,
  isPaused: false,
  isOverLimit: false,
};

function notTracked({ domain, field }: Named): Refusal {
  return new Refusal('NOT_FOUND', `You do not track ${quote(domain.name)}.`, field);
}

/** The domains that a user tracks, and how. */
export class Tracking {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async track(viewer: Viewer, request: TrackRequest): Promise<Changed> {
    requireWriter(viewer);
    const chosen = parseNames(request.names, ['input', 'names']);
    return this.#parts.turns.run(viewer.id, () => this.#change(viewer, chosen, request, true));
  }

  /** As `track`, but only for domains that are tracked already. */
  async update(viewer: Viewer, request: Selection & Preferences): Promise<Changed> {
    requireWriter(viewer);
    return this.#parts.turns.run(viewer.id, async () =>
      this.#change(viewer, await this.#choose(viewer.id, request, ['input']), request, false),
    );
  }

  /** What was found stays. The domain falls back to the slow schedule of untracked ones. */
  async untrack(
    viewer: Viewer,
    names: string[] | null,
    inGroup: string | null = null,
  ): Promise<{ untracked: string[]; refusals: Refusal[] }> {
    requireWriter(viewer);
    const { store, turns, watchers } = this.#parts;
    const uid = viewer.id;
    return turns.run(uid, async () => {
      const { named, refusals } = await this.#choose(uid, { names, inGroup }, []);
      const [listed, watched] = await Promise.all([
        store.getMany(
          trackedDomains,
          named.map(({ domain }) => ({ uid, name: domain.name })),
          [],
        ),
        store.getMany(
          userDomainPrefs,
          named.map(({ domain }) => ({ ...factsKey(domain), uid })),
          [],
        ),
      ]);
      const untracked: string[] = [];
      for (const [index, one] of named.entries()) {
        if (listed[index] || watched[index]) untracked.push(one.domain.name);
        else refusals.push(notTracked(one));
      }
      await watchers.remove(uid, untracked);
      return { untracked, refusals };
    });
  }

  /** The viewer's own tracking of each name. */
  async getMany(viewer: Viewer, names: readonly string[]): Promise<(TrackedDomain | null)[]> {
    const rows = await this.#parts.store.getMany(
      trackedDomains,
      names.map((name) => ({ uid: viewer.id, name })),
    );
    return rows.map((row, index) =>
      row && (viewer.group === null || row.group_name === viewer.group)
        ? toTracked(names[index] ?? '', row)
        : null,
    );
  }

  /** In order of name. */
  async list(
    viewer: Viewer,
    userId: string,
    group: string | null,
    request: PageRequest,
  ): Promise<Page<TrackedDomain>> {
    const wanted = group?.trim().normalize() ?? viewer.group;
    const paging = new Paging(['tracked', wanted], request);
    const after = paging.after && { name: paging.after[0] };
    const found: TrackedDomain[] = [];
    if (wanted === null) {
      const rows = await this.#parts.store.range(
        trackedDomains,
        { uid: userId },
        { limit: paging.limit + 1, after },
      );
      found.push(...rows.map((row) => toTracked(row.name, row)));
    } else if (viewer.group === null || viewer.group === wanted) {
      for await (const tracked of this.inGroup(userId, wanted, after))
        if (found.push(tracked) > paging.limit) break;
    }
    return paging.page(found, ({ name }) => [name, null]);
  }

  async *inGroup(
    userId: string,
    group: string,
    after: { name: string } | null = null,
  ): AsyncGenerator<TrackedDomain> {
    for await (const tracked of this.#parts.watchers.of(userId, after))
      if (tracked.group === group) yield tracked;
  }

  /** In order of name. A key that is confined to a group sees only that one. */
  async groups(viewer: Viewer, userId: string): Promise<Group[]> {
    const groups = new Map<string, Group>();
    for await (const { group: name, isPaused } of this.#parts.watchers.of(userId)) {
      if (name === null || (viewer.group !== null && name !== viewer.group)) continue;
      const { size = 0, pausedCount = 0 } = groups.get(name) ?? {};
      groups.set(name, { name, size: size + 1, pausedCount: pausedCount + Number(isPaused) });
    }
    return [...groups.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
  }

  /** For names that the viewer may see. */
  async lastNotifications(
    { id: uid }: Pick<Viewer, 'id'>,
    names: readonly string[],
  ): Promise<(Date | null)[]> {
    const keys = names.map((name) => ({ ...factsKey(splitName(name)), uid }));
    const rows = await this.#parts.store.getMany(userDomainPrefs, keys, ['last_notification']);
    return rows.map((row) => row?.last_notification ?? null);
  }

  async *allOf(uid: string): AsyncGenerator<TrackedDomain & { lastNotification: Date | null }> {
    for await (const tracked of this.#parts.watchers.of(uid)) {
      const [lastNotification = null] = await this.lastNotifications({ id: uid }, [tracked.name]);
      yield { ...tracked, lastNotification };
    }
  }

  deleteAllOf(uid: string): Promise<void> {
    const { turns, watchers } = this.#parts;
    return turns.run(uid, async () =>
      watchers.remove(uid, await Array.fromAsync(watchers.of(uid), ({ name }) => name)),
    );
  }

  async #choose(uid: string, { names = null, inGroup = null }: Selection, at: string[]): Promise<Chosen> {
    if (names !== null && inGroup === null) return parseNames(names, [...at, 'names']);
    const field = [...at, 'inGroup'];
    if (names !== null || inGroup === null)
      throw new Refusal('INVALID', 'Give either names or inGroup.', field);
    const group = cleanLabel(inGroup, field);
    const named = await Array.fromAsync(this.inGroup(uid, group), ({ name }) => ({
      domain: splitName(name),
      field,
    }));
    if (named.length === 0) throw new Refusal('NOT_FOUND', `You have no group ${quote(group)}.`, field);
    return { named, refusals: [] };
  }

  async #change(
    viewer: Viewer,
    { named, refusals }: Chosen,
    preferences: Preferences,
    mayAdd: boolean,
  ): Promise<Changed> {
    const { store, clock, book, quotas, watchers } = this.#parts;
    const uid = viewer.id;
    const plan = await book.planOf(uid);
    const changes = { ...changesOf(preferences, plan), ...termsOf(plan) };
    const before = await this.getMany(
      viewer,
      named.map(({ domain }) => domain.name),
    );
    const adds = mayAdd && before.includes(null);
    let roomInList = MAX_TRACKED_PER_USER - (adds ? await store.countPartition(trackedDomains, { uid }) : 0);
    let roomInPlan = plan?.trackedDomains ?? Infinity;
    if (roomInPlan < Infinity && (adds || changes.isPaused === false))
      for await (const { isPaused } of watchers.of(uid)) if (!isPaused) roomInPlan--;

    const erased = await erasedIn(store);
    const trackedAt = new Date(clock.now());
    const allowed: TrackedDomain[] = [];
    const starting = new Map<string, string[]>();
    for (const [index, one] of named.entries()) {
      const [current, { name }] = [before[index], one.domain];
      const next = { ...(current ?? { ...UNSET, name, trackedAt }), ...changes };
      const starts = !next.isPaused && (current?.isPaused ?? true);
      const refuse = (message: string): unknown =>
        refusals.push(new Refusal('LIMIT_EXCEEDED', message, one.field));
      const erasure = erased.refusalOf(name, one.field);
      if (erasure) refusals.push(erasure);
      else if (!current && !mayAdd) refusals.push(notTracked(one));
      else if (!current && roomInList-- <= 0)
        refuse(`A user can track up to ${MAX_TRACKED_PER_USER} domains.`);
      else if (starts && roomInPlan-- <= 0)
        refuse(
          `The plan ${quote(plan?.name ?? '')} allows ${plan?.trackedDomains} domains. Pause or untrack one to make room for ${quote(name)}.`,
        );
      else {
        allowed.push(next);
        if (starts) starting.set(name, one.field);
      }
    }
    const waiting = await quotas.takeStarts(uid, plan, 'domain_starts', [...starting.keys()]);
    for (const [name, field] of starting)
      if (waiting.has(name)) refusals.push(tooManyStarts(plan, name, field));
    const tracked = allowed.filter(({ name }) => !waiting.has(name));
    await watchers.save(uid, tracked);
    return { tracked, refusals };
  }
}
