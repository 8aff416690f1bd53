import { rowsOf } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { incidents, openIncidents } from '../../datasources/tables/alerts.ts';
import { trackedDomains } from '../../datasources/tables/profiles.ts';
import type { Values } from '../../datasources/tables/table.ts';
import type { Viewer } from '../../model/account.ts';
import type { AlertKind, Incident } from '../../model/alerts.ts';
import type { Version } from '../../model/clock.ts';
import { parseDomainName } from '../../model/domain-name.ts';
import { quote, Refusal } from '../../model/errors.ts';
import type { Page, PageRequest } from '../../model/page.ts';
import { pageId } from '../../model/target.ts';
import { isTimedId, timeCode } from '../../model/timed-id.ts';
import { requireWriter } from '../access.ts';
import { Paging } from '../paging.ts';
import { markTarget } from './marks.ts';
import {
  batchesOf,
  deleteMonthly,
  monthlyKey,
  noteMonth,
  pageOf,
  ROWS_PER_READ,
  type StoreParts,
} from './monthly.ts';

export interface IncidentFilter {
  isOpen?: boolean | null;
  group?: string | null;
  domain?: string | null;
  kinds?: AlertKind[] | null;
}

function toIncident(row: Values<typeof incidents> | null): Incident | null {
  return row?.incident ? { ...row.incident, acknowledgedAt: row.acknowledged_at } : null;
}

/** Those whose domain is now in the group, and in the group of the viewer's key. */
export async function withinGroup<T extends { domainName: string }>(
  store: Store,
  viewer: Viewer,
  group: string | null,
  items: (T | null)[],
): Promise<T[]> {
  const present = items.filter((item) => item !== null);
  const groups = [viewer.group, group?.trim().normalize() ?? null].filter((name) => name !== null);
  if (groups.length === 0) return present;
  const keys = present.map(({ domainName }) => ({ uid: viewer.id, name: domainName }));
  const rows = await store.getMany(trackedDomains, keys, ['group_name']);
  return present.filter((_, index) => groups.every((name) => name === rows[index]?.group_name));
}

/** The record of what went wrong on a user's sites. */
export class Incidents {
  readonly #parts: StoreParts;

  constructor(parts: StoreParts) {
    this.#parts = parts;
  }

  async getMany(viewer: Viewer, ids: readonly string[]): Promise<(Incident | null)[]> {
    const stored = await this.read(viewer.id, ids.filter(isTimedId));
    const visible = await withinGroup(this.#parts.store, viewer, null, stored);
    const byId = new Map(visible.map((incident) => [incident.id, incident]));
    return ids.map((id) => byId.get(id) ?? null);
  }

  /** Newest first. */
  async list(viewer: Viewer, filter: IncidentFilter, request: PageRequest): Promise<Page<Incident>> {
    const { store } = this.#parts;
    const { isOpen = null, group = null, kinds = null } = filter;
    const domain = filter.domain == null ? null : parseDomainName(filter.domain, ['filter', 'domain']).name;
    const paging = new Paging(['incidents', isOpen, group, domain, kinds], request);
    const after = paging.after?.[0] ?? null;
    const matches = (incident: Incident | null): boolean =>
      incident !== null &&
      (isOpen === null || isOpen === (incident.resolvedAt === null)) &&
      (domain === null || domain === incident.domainName) &&
      (kinds?.includes(incident.kind) ?? true);
    const keep = (found: (Incident | null)[]): Promise<Incident[]> =>
      withinGroup(store, viewer, group, found.filter(matches));
    if (isOpen) {
      const pick = async (rows: { id: string }[]): Promise<Incident[]> =>
        keep(
          await this.read(
            viewer.id,
            rows.map(({ id }) => id),
          ),
        );
      return pageOf(paging, this.#openIds(viewer.id, after), pick, ({ id }) => id);
    }
    const batches = batchesOf(store, incidents, viewer.id, { after, descending: true });
    return pageOf(
      paging,
      batches,
      (rows) => keep(rows.map(toIncident)),
      ({ id }) => id,
    );
  }

  /** Those that were open at any time from `from` until before `to`, newest first. */
  async *inRange(
    viewer: Viewer,
    { group = null, from, to }: { group?: string | null; from: Date; to: Date },
  ): AsyncGenerator<Incident> {
    const { store } = this.#parts;
    const after = timeCode(Math.min(Math.max(0, to.getTime()), 36 ** 9 - 1));
    for await (const rows of batchesOf(store, incidents, viewer.id, { after, descending: true })) {
      const overlapping = rows.map(toIncident).filter((incident) => (incident?.resolvedAt ?? from) >= from);
      yield* await withinGroup(store, viewer, group, overlapping);
    }
  }

  /** The caller checks who may see them. */
  async read(uid: string, ids: readonly string[]): Promise<(Incident | null)[]> {
    const keys = ids.map((id) => monthlyKey(uid, id));
    return (await this.#parts.store.getMany(incidents, keys)).map(toIncident);
  }

  async write(uid: string, incident: Omit<Incident, 'acknowledgedAt'>, version: Version): Promise<void> {
    const { store } = this.#parts;
    const { id } = incident;
    await noteMonth(this.#parts, uid, id);
    await store.patch(incidents, monthlyKey(uid, id), { incident }, { version });
    if (incident.resolvedAt) await store.delete(openIncidents, { uid, id }, version);
    else await store.patch(openIncidents, { uid, id }, {}, { version });
  }

  /** It then raises no more alerts, bar its recovery. Asking again changes nothing. */
  async acknowledge(viewer: Viewer, id: string): Promise<Incident> {
    requireWriter(viewer);
    const { store, clock, versions } = this.#parts;
    const [incident] = await this.getMany(viewer, [id]);
    if (!incident) throw new Refusal('NOT_FOUND', `You have no incident with the id ${quote(id)}.`, ['id']);
    const acknowledgedAt = incident.acknowledgedAt ?? new Date(clock.now());
    const values = { acknowledged_at: acknowledgedAt };
    await store.patch(incidents, monthlyKey(viewer.id, id), values, { version: versions.next() });
    await markTarget(
      this.#parts,
      incident.url === null ? incident.domainName : pageId(incident.url, viewer.id),
    );
    return { ...incident, acknowledgedAt };
  }

  async *allOf(uid: string): AsyncGenerator<Incident> {
    for await (const rows of batchesOf(this.#parts.store, incidents, uid))
      yield* rows.flatMap((row) => toIncident(row) ?? []);
  }

  async deleteAllOf(uid: string): Promise<void> {
    const { store, versions } = this.#parts;
    for await (const { id } of rowsOf(store, openIncidents, { uid }))
      await store.delete(openIncidents, { uid, id }, versions.next());
    await deleteMonthly(this.#parts, incidents, uid);
  }

  async *#openIds(uid: string, from: string | null): AsyncGenerator<{ id: string }[]> {
    for (let after = from === null ? null : { id: from }; ;) {
      const options = { limit: ROWS_PER_READ, descending: true, after };
      const rows = await this.#parts.store.range(openIncidents, { uid }, options);
      yield rows;
      if (rows.length < ROWS_PER_READ) return;
      after = rows.at(-1) ?? null;
    }
  }
}
