import { setImmediate as breathe } from 'node:timers/promises';
import { fold } from '../../analysis/businesses/listing.ts';
import { getRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { businessesByDomain, businessIndex, businessPositions } from '../../datasources/tables/businesses.ts';
import type { Viewer } from '../../model/account.ts';
import { type Business, BUSINESS_SOURCES, type BusinessFilter } from '../../model/business.ts';
import { MAX_PAGE_SIZE, type Page, type PageRequest } from '../../model/page.ts';
import { cleanText } from '../input.ts';
import { Paging, type Place } from '../paging.ts';
import type { Tracking } from '../tracking.ts';
import { BLOCK_POSITIONS, blockOf, follow, POSITIONS_KEY, wordsOf } from './rows.ts';

export const MAX_PER_DOMAIN = 100;
/** In rows of an index. A read counts for more than its rows, so that empty ones end too. */
const WORK_BUDGET = 25_000;
const READ_COST = 25;
const ARRIVALS = '*';
const LAST_SOURCE = BUSINESS_SOURCES.toSorted().at(-1) ?? 'IMPORT';
const SLICE_ROWS = BLOCK_POSITIONS * BUSINESS_SOURCES.length;

interface Wanted {
  words: string[];
  query: string | null;
  hasWebsite: boolean | null;
}

/** One read of an index: the matches in it, and where the next read starts. */
interface Slice {
  matches: Business[];
  end: Place;
  cost: number;
}

interface Parts {
  store: Store;
  tracking: Tracking;
}

function compile(filter: BusinessFilter | null): Wanted {
  const words = cleanText(filter?.words ?? null, ['filter', 'words']);
  const query = cleanText(filter?.query ?? null, ['filter', 'query']);
  return {
    // Punctuation alone is kept, so that it matches nothing rather than everything.
    words: words === null ? [] : (fold(words) || words.replace(/\s/g, '')).split(' '),
    query: query && fold(query),
    hasWebsite: filter?.hasWebsite ?? null,
  };
}

function fits(wanted: Wanted, words: string, queries: string[], hasWebsite: boolean): boolean {
  return (
    (wanted.hasWebsite ?? hasWebsite) === hasWebsite &&
    (wanted.query === null || queries.includes(wanted.query)) &&
    wanted.words.every((word) => words.includes(word))
  );
}

function matching(wanted: Wanted, found: Business[]): Business[] {
  return found.filter((one) => fits(wanted, wordsOf(one), one.queries.map(fold), one.website !== null));
}

/** Finds listings, in order of arrival; for a group's key, by domain first. */
export class Businesses {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async list(viewer: Viewer, filter: BusinessFilter | null, request: PageRequest): Promise<Page<Business>> {
    const wanted = compile(filter);
    const paging = new Paging(['businesses', wanted, viewer.group], request);
    const placeOf = ({ domainName, position }: Business): Place => [
      viewer.group === null ? ARRIVALS : (domainName ?? ''),
      position,
    ];
    const slices =
      viewer.group === null
        ? this.#arrivals(wanted, paging.after, paging.limit + 1)
        : this.#ofGroup(viewer, viewer.group, wanted, paging.after);
    const found: Business[] = [];
    let work = 0;
    for await (const { matches, end, cost } of slices) {
      if (found.push(...matches) > paging.limit) break;
      if ((work += cost) >= WORK_BUDGET) return paging.page(found, placeOf, end);
      // SQLite reads on this thread.
      await breathe();
    }
    return paging.page(found, placeOf);
  }

  /** Every match that the viewer may see, a page in memory at a time. */
  async *all(viewer: Viewer, filter: BusinessFilter | null): AsyncGenerator<Business> {
    for (let after: string | null = null; ;) {
      const page: Page<Business> = await this.list(viewer, filter, { first: MAX_PAGE_SIZE, after });
      yield* page.nodes;
      if (!page.hasNextPage) return;
      after = page.endCursor;
    }
  }

  /** Callers pass only domains that the viewer may see. */
  async ofDomains(names: readonly string[]): Promise<Business[][]> {
    const { store } = this.#parts;
    const partitions = names.map((domain) => ({ domain }));
    const links = await store.getPartitions(
      businessesByDomain,
      partitions,
      MAX_PER_DOMAIN * BUSINESS_SOURCES.length,
    );
    const firstOf = (rows: (typeof links)[number]): typeof rows =>
      rows.filter((row, index) => row.position !== rows[index - 1]?.position).slice(0, MAX_PER_DOMAIN);
    const byDomain = Map.groupBy(await follow(store, links.flatMap(firstOf)), ({ domainName }) => domainName);
    return names.map((name) => byDomain.get(name) ?? []);
  }

  async *#arrivals(wanted: Wanted, after: Place | null, atOnce: number): AsyncGenerator<Slice> {
    const { store } = this.#parts;
    const taken = (await getRow(store, businessPositions, POSITIONS_KEY))?.taken ?? 0;
    for (let last = after?.[1] ?? -1; last + 1 < taken;) {
      const block = blockOf(last + 1);
      const rows = await store.range(
        businessIndex,
        { block },
        { limit: SLICE_ROWS, after: { position: last, source: LAST_SOURCE } },
      );
      const hints = [...Map.groupBy(rows, ({ position }) => position).values()]
        .filter((own) =>
          fits(
            wanted,
            own.map(({ words }) => words).join(' '),
            own.flatMap(({ queries }) => queries),
            own.some((row) => row.has_website),
          ),
        )
        .flatMap((own) => own.slice(0, 1));
      const followed = hints.slice(0, atOnce);
      last =
        hints.length > atOnce
          ? (followed.at(-1)?.position ?? last)
          : Math.min(taken, (block + 1) * BLOCK_POSITIONS) - 1;
      const matches = matching(wanted, await follow(store, followed));
      yield { matches, end: [ARRIVALS, last], cost: READ_COST + rows.length };
    }
  }

  async *#ofGroup(viewer: Viewer, group: string, wanted: Wanted, after: Place | null): AsyncGenerator<Slice> {
    const { tracking } = this.#parts;
    // A cursor says where to start, and is no proof that its domain is the group's.
    if (after && (await tracking.getMany(viewer, [after[0]]))[0])
      yield* this.#ofDomain(after[0], wanted, after[1] ?? -1);
    for await (const { name } of tracking.inGroup(viewer.id, group, after && { name: after[0] }))
      yield* this.#ofDomain(name, wanted, -1);
  }

  async *#ofDomain(domain: string, wanted: Wanted, last: number): AsyncGenerator<Slice> {
    const { store } = this.#parts;
    for (let isOver = false; !isOver;) {
      const after = { position: last, source: LAST_SOURCE };
      const links = await store.range(businessesByDomain, { domain }, { limit: MAX_PER_DOMAIN, after });
      const own = (await follow(store, links)).filter(({ domainName }) => domainName === domain);
      [last, isOver] = [links.at(-1)?.position ?? last, links.length < MAX_PER_DOMAIN];
      yield { matches: matching(wanted, own), end: [domain, last], cost: READ_COST + 10 * links.length };
    }
  }
}
