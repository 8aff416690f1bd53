import type { Store } from '../../datasources/store/store.ts';
import { trackedPages } from '../../datasources/tables/pages.ts';
import { domainChanges } from '../../datasources/tables/results.ts';
import type { Clustering, Row } from '../../datasources/tables/table.ts';
import type { Viewer } from '../../model/account.ts';
import { type ChangeKind, kindOf, type TimelineEntry } from '../../model/changes.ts';
import { type Clock, DAY_MS } from '../../model/clock.ts';
import { parseDomainName } from '../../model/domain-name.ts';
import type { Page, PageRequest } from '../../model/page.ts';
import { type DateRange, refuseReversed } from '../../model/series.ts';
import { pageId, targetOf } from '../../model/target.ts';
import { yearsOf } from '../history.ts';
import { MAX_PAGES_PER_DOMAIN } from '../../model/plan.ts';
import { Paging, type Place } from '../paging.ts';
import { cleanGroup, sitesOf } from './sites.ts';

type Stored = Row<typeof domainChanges>;
type Position = Clustering<typeof domainChanges>;

export interface TimelineRequest extends DateRange, PageRequest {
  kinds?: ChangeKind[] | null;
}

const DEFAULT_PORTFOLIO_MS = 365 * DAY_MS;
const ROWS_PER_READ = 100;
/** A page with a narrow filter ends after this many rows, and its cursor goes on from there. */
const MAX_ROWS_PER_PAGE = 10_000;

function oldestFirst(a: Position, b: Position): number {
  return a.detected_at.getTime() - b.detected_at.getTime() || (a.id < b.id ? -1 : Number(a.id > b.id));
}

/** Merges a year of many targets' changes: a few of each at first, and more only of those that run out. */
async function* newestFirst(
  store: Store,
  targets: string[],
  year: number,
  after: Position,
  wanted: number,
): AsyncGenerator<Stored> {
  const waiting: Stored[] = [];
  const lastRead = new Set<Stored | undefined>();
  const add = (reads: Stored[][], limit: number): void => {
    for (const rows of reads) {
      waiting.push(...rows);
      if (rows.length === limit) lastRead.add(rows.at(-1));
    }
    waiting.sort(oldestFirst);
  };
  const share = Math.min(ROWS_PER_READ, 2 + Math.ceil((2 * wanted) / targets.length));
  const partitions = targets.map((domain) => ({ domain, year }));
  add(await store.getPartitions(domainChanges, partitions, share, { after, descending: true }), share);
  for (let row = waiting.pop(); row; row = waiting.pop()) {
    yield row;
    if (!lastRead.delete(row)) continue;
    const options = { after: row, descending: true, limit: ROWS_PER_READ };
    add([await store.range(domainChanges, { domain: row.domain, year }, options)], ROWS_PER_READ);
  }
}

function toEntry(row: Stored, kind: ChangeKind, domainName: string | undefined): TimelineEntry {
  const { domain, page } = targetOf(row.domain);
  return {
    id: row.id,
    kind,
    domainName: domainName ?? domain.name,
    url: page,
    scanner: row.scanner ?? '',
    subject: row.subject,
    oldValue: row.old_value,
    newValue: row.new_value,
    since: row.since,
    detectedAt: row.detected_at,
  };
}

function placeOf({ id, detectedAt }: TimelineEntry): Place {
  return [id, detectedAt.getTime()];
}

/** What has changed, newest first. */
export class Timeline {
  readonly #parts: { store: Store; clock: Clock };

  constructor(parts: { store: Store; clock: Clock }) {
    this.#parts = parts;
  }

  /** Callers pass only a target that the viewer may see. A page's changes are never among its domain's. */
  ofTarget(id: string, domainName: string, request: TimelineRequest): Promise<Page<TimelineEntry>> {
    return this.#page(id, new Map([[id, domainName]]), request, 0);
  }

  /** Of the viewer's tracked domains, and of their own tracked pages. */
  async ofPortfolio(
    viewer: Viewer,
    request: TimelineRequest & { group?: string | null; domain?: string | null },
  ): Promise<Page<TimelineEntry>> {
    const { store, clock } = this.#parts;
    const group = cleanGroup(request.group, ['group']);
    const only = typeof request.domain === 'string' ? parseDomainName(request.domain, ['domain']).name : null;
    const names = (await sitesOf(store, viewer, group))
      .map(({ name }) => name)
      .filter((name) => name === (only ?? name));
    const targets = new Map(names.map((name) => [name, name]));
    const lists = names.map((domain) => ({ uid: viewer.id, domain }));
    for (const { url, domain } of (
      await store.getPartitions(trackedPages, lists, MAX_PAGES_PER_DOMAIN)
    ).flat())
      targets.set(pageId(url, viewer.id), domain);
    const end = Math.min(request.to?.getTime() ?? Infinity, clock.now());
    return this.#page([group, only], targets, request, end - DEFAULT_PORTFOLIO_MS);
  }

  /** `targets` gives the domain that each belongs to. */
  async #page(
    list: unknown,
    targets: Map<string, string>,
    request: TimelineRequest,
    defaultFrom: number,
  ): Promise<Page<TimelineEntry>> {
    refuseReversed(request);
    const { store, clock } = this.#parts;
    const paging = new Paging(['changes', list, request.kinds], request);
    const from = request.from?.getTime() ?? defaultFrom;
    // A day's leeway, for a process whose clock runs ahead.
    const to = Math.min(request.to?.getTime() ?? Infinity, clock.now() + DAY_MS);
    const [id, time] = paging.after && (paging.after[1] ?? 0) < to ? paging.after : ['', to];
    const after = { id, detected_at: new Date(Math.max(0, time ?? 0)) };

    const found: TimelineEntry[] = [];
    let read = 0;
    for (const year of yearsOf(from, after.detected_at.getTime()).reverse()) {
      for await (const row of newestFirst(store, [...targets.keys()], year, after, paging.limit)) {
        if (row.detected_at.getTime() < from) return paging.page(found, placeOf);
        const kind = row.kind && kindOf(row.kind, row.subject, row.new_value);
        if (kind && (request.kinds?.includes(kind) ?? true))
          found.push(toEntry(row, kind, targets.get(row.domain)));
        if (found.length > paging.limit) return paging.page(found, placeOf);
        if (++read === MAX_ROWS_PER_PAGE)
          return paging.page(found, placeOf, [row.id, row.detected_at.getTime()]);
      }
    }
    return paging.page(found, placeOf);
  }
}
