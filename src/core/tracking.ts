import pLimit from 'p-limit';
import { getRow, rowsOf } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { domainsProcessed, factsKey } from '../datasources/tables/domains-processed.ts';
import { trackedDomains, userDomainPrefs } from '../datasources/tables/profiles.ts';
import type { Values } from '../datasources/tables/table.ts';
import type { TrackedDomain, Viewer } from '../model/account.ts';
import type { Versions } from '../model/clock.ts';
import { type DomainName, parseDomainName } from '../model/domain-name.ts';
import { quote, Refusal } from '../model/errors.ts';
import { KeyedMutex } from '../model/keyed-mutex.ts';
import type { Page, PageRequest } from '../model/page.ts';
import { requireWriter } from './access.ts';
import { cleanLabel } from './input.ts';
import type { Intake } from './intake.ts';
import type { Pages } from './pages.ts';
import { Paging } from './paging.ts';
import type { Runner, Watch } from './runner.ts';

export const DEFAULT_REFRESH_HOURS = 24;
export const MAX_REFRESH_HOURS = 8760;
export const MAX_NAMES_PER_CALL = 1000;
/** A user's tracked domains are one partition, which must stay bounded. */
export const MAX_TRACKED_PER_USER = 100_000;
const NAMES_AT_ONCE = 50;

/** Omitted keeps what is set; null goes back to the default. */
export interface TrackRequest {
  names: string[];
  refreshHours?: number | null;
  group?: string | null;
}

interface Parts {
  store: Store;
  versions: Versions;
  intake: Intake;
  runner: Runner;
  pages: Pages;
}

interface Named {
  domain: DomainName;
  field: string[];
}

function toTracked(name: string, row: Values<typeof trackedDomains>): TrackedDomain {
  return {
    name,
    refreshHours: row.refresh_hours ?? DEFAULT_REFRESH_HOURS,
    group: row.group_name,
    isPaused: row.is_paused ?? false,
    thresholdScoreToNotify: row.threshold_score_to_notify,
  };
}

/** The good names, each once, and a refusal for each bad one. */
function parseNames(names: string[], field: string[]): { named: Named[]; refusals: Refusal[] } {
  if (names.length > MAX_NAMES_PER_CALL) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `One call takes up to ${MAX_NAMES_PER_CALL} names, not ${names.length}.`,
      field,
    );
  }
  const named = new Map<string, Named>();
  const refusals: Refusal[] = [];
  for (const [index, pasted] of names.entries()) {
    try {
      const at = [...field, String(index)];
      const domain = parseDomainName(pasted, at);
      if (!named.has(domain.name)) named.set(domain.name, { domain, field: at });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  return { named: [...named.values()], refusals };
}

/** Who watches which domain, and how often. A user's own list is written last, so a retry repairs a crash. */
export class Tracking {
  readonly #parts: Parts;
  readonly #userTurns = new KeyedMutex();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async track(
    viewer: Viewer,
    request: TrackRequest,
  ): Promise<{ tracked: TrackedDomain[]; refusals: Refusal[] }> {
    requireWriter(viewer);
    const hours = request.refreshHours === null ? DEFAULT_REFRESH_HOURS : request.refreshHours;
    if (hours !== undefined && (hours < 1 || hours > MAX_REFRESH_HOURS)) {
      const message = `refreshHours must be from 1 to ${MAX_REFRESH_HOURS}, not ${hours}.`;
      throw new Refusal('INVALID', message, ['input', 'refreshHours']);
    }
    const group =
      typeof request.group === 'string' ? cleanLabel(request.group, ['input', 'group']) : request.group;
    const { named, refusals } = parseNames(request.names, ['input', 'names']);

    return this.#userTurns.run(viewer.id, async () => {
      const before = await this.getMany(
        viewer,
        named.map(({ domain }) => domain.name),
      );
      const held = before.includes(null)
        ? await this.#parts.store.countPartition(trackedDomains, { uid: viewer.id })
        : 0;
      let room = MAX_TRACKED_PER_USER - held;
      const accepted = named.flatMap(({ domain, field }, index) => {
        const current = before[index];
        if (!current && room-- <= 0) {
          refusals.push(
            new Refusal('LIMIT_EXCEEDED', `A user can track up to ${MAX_TRACKED_PER_USER} domains.`, field),
          );
          return [];
        }
        const refreshHours = hours ?? current?.refreshHours ?? DEFAULT_REFRESH_HOURS;
        return {
          domain,
          tracked: {
            name: domain.name,
            refreshHours,
            group: group === undefined ? (current?.group ?? null) : group,
            isPaused: current?.isPaused ?? false,
            thresholdScoreToNotify: current?.thresholdScoreToNotify ?? null,
          },
        };
      });
      await pLimit(NAMES_AT_ONCE).map(accepted, ({ domain, tracked }) =>
        this.#trackOne(viewer.id, domain, tracked),
      );
      return { tracked: accepted.map(({ tracked }) => tracked), refusals };
    });
  }

  /** What was found stays. The domain falls back to the slow schedule of untracked ones. */
  async untrack(viewer: Viewer, names: string[]): Promise<{ untracked: string[]; refusals: Refusal[] }> {
    requireWriter(viewer);
    const { store, versions } = this.#parts;
    const { named, refusals } = parseNames(names, ['names']);
    const uid = viewer.id;

    const untrackOne = async ({ domain, field }: Named): Promise<string[]> => {
      const prefsKey = { ...factsKey(domain), uid };
      const listKey = { uid, name: domain.name };
      if (
        !(await getRow(store, trackedDomains, listKey, [])) &&
        !(await getRow(store, userDomainPrefs, prefsKey, []))
      ) {
        refusals.push(new Refusal('NOT_FOUND', `You do not track ${quote(domain.name)}.`, field));
        return [];
      }
      await store.delete(userDomainPrefs, prefsKey, versions.next());
      await this.#reschedule(domain);
      await this.#parts.pages.follow(uid, domain.name, false);
      await store.delete(trackedDomains, listKey, versions.next());
      return [domain.name];
    };
    const untracked = await this.#userTurns.run(uid, () => pLimit(NAMES_AT_ONCE).map(named, untrackOne));
    return { untracked: untracked.flat(), refusals };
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
    for await (const row of rowsOf(this.#parts.store, trackedDomains, { uid: userId }, after)) {
      if (row.group_name === group) yield toTracked(row.name, row);
    }
  }

  async #trackOne(
    uid: string,
    domain: DomainName,
    { name, refreshHours, group }: TrackedDomain,
  ): Promise<void> {
    const { store, versions, intake } = this.#parts;
    await intake.admitFromUser(domain, uid);
    const version = versions.next();
    await store.patch(
      userDomainPrefs,
      { ...factsKey(domain), uid },
      { refresh_hours: refreshHours },
      { version },
    );
    await this.#reschedule(domain);
    await store.patch(
      trackedDomains,
      { uid, name },
      { refresh_hours: refreshHours, group_name: group },
      { version },
    );
    await this.#parts.pages.follow(uid, name, true);
  }

  async #reschedule(domain: DomainName): Promise<void> {
    const { store, versions, runner } = this.#parts;
    await runner.reschedule(domain.name, () => this.#readWatch(domain));
    // Taken before the read, so that of two users' changes at once, the reading that saw both wins.
    const version = versions.next();
    const watch = await this.#readWatch(domain);
    const values = { user_managed: watch !== null, refresh_hours: watch?.refreshHours ?? null };
    await store.patch(domainsProcessed, factsKey(domain), values, { version });
  }

  async #readWatch(domain: DomainName): Promise<Watch | null> {
    let watch: Watch | null = null;
    for await (const { uid, refresh_hours } of rowsOf(this.#parts.store, userDomainPrefs, factsKey(domain))) {
      const refreshHours = refresh_hours ?? DEFAULT_REFRESH_HOURS;
      if (watch === null || refreshHours < watch.refreshHours) watch = { refreshHours, sponsor: uid };
    }
    return watch;
  }
}
