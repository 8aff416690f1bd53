import type { Store } from '../datasources/store/store.ts';
import type { ColumnType } from '../datasources/tables/column-types.ts';
import { domainSearch } from '../datasources/tables/results.ts';
import type { Table } from '../datasources/tables/table.ts';
import type { Viewer } from '../model/account.ts';
import { compileFilter, type DomainFilter } from '../model/filter.ts';
import type { Page, PageRequest } from '../model/page.ts';
import {
  type Condition,
  type Count,
  evaluate,
  type Order,
  type Position,
  type SearchRow,
  searchRows,
} from '../model/search.ts';
import { audienceOf, EVERYONE } from './intake.ts';
import { Paging, type Place } from './paging.ts';
import type { Tracking } from './tracking.ts';

/** A table of users' names: partition key `uid`, clustering key `name`. */
export type NameList = Table<{ uid: ColumnType<string> }, { name: ColumnType<string> }>;

function placeOf({ name, value }: Position): Place {
  return [name, value];
}

function visibleTo(viewer: Viewer, where: Condition): Condition {
  const audience: Condition = {
    kind: 'tokens',
    column: 'audience',
    anyOf: [EVERYONE, audienceOf(viewer.id)],
    known: null,
  };
  return { kind: 'and', of: [where, audience] };
}

/** Filters over all the domains that a viewer may find. */
export class Search {
  readonly #parts: { store: Store; tracking: Tracking };
  readonly #leftOut: NameList[] = [];

  constructor(parts: { store: Store; tracking: Tracking }) {
    this.#parts = parts;
  }

  async domains(
    viewer: Viewer,
    filter: DomainFilter | null,
    order: Order | null,
    request: PageRequest,
  ): Promise<Page<Position>> {
    const where = compileFilter(filter);
    const paging = new Paging(['domains', where, order], request);
    const after = paging.after && { name: paging.after[0], value: paging.after[1] };
    // A page of none still has to tell whether there is a next.
    const query = { where, order, after, limit: Math.max(1, paging.limit) };
    const { matches, next } =
      viewer.group === null
        ? await this.#parts.store.search({ ...query, where: visibleTo(viewer, where) })
        : searchRows(await this.#groupRows(viewer.id, viewer.group), query);
    return paging.page(matches, placeOf, next && matches.length <= paging.limit ? placeOf(next) : null);
  }

  async count(viewer: Viewer, filter: DomainFilter | null): Promise<Count> {
    const where = compileFilter(filter);
    if (viewer.group === null) return this.#parts.store.countMatches(visibleTo(viewer, where));
    const rows = await this.#groupRows(viewer.id, viewer.group);
    return { value: rows.filter((row) => evaluate(where, row) === true).length, isExact: true };
  }

  /**
   * Names in this table are left out of their user's lists, counts, facets and matches. It is a table and not a
   * function, so that the store can join a list of 100,000 names.
   */
  leaveOut(list: NameList): void {
    this.#leftOut.push(list);
  }

  /** Every matching name that the viewer may find, in batches, each once, in no promised order. */
  async *matches(
    viewer: Viewer,
    filter: DomainFilter | null,
    { signal }: { signal?: AbortSignal } = {},
  ): AsyncGenerator<string[]> {
    for (let after: string | null = null, hasMore = true; hasMore; ) {
      signal?.throwIfAborted();
      const page: Page<Position> = await this.domains(viewer, filter, null, { first: 1000, after });
      let names = page.nodes.map(({ name }) => name);
      for (const list of this.#leftOut) {
        const keys = names.map((name) => ({ uid: viewer.id, name }));
        const listed = await this.#parts.store.getMany(list, keys, []);
        names = names.filter((_, index) => !listed[index]);
      }
      if (names.length > 0) yield names;
      ({ endCursor: after, hasNextPage: hasMore } = page);
    }
  }

  async #groupRows(userId: string, group: string): Promise<SearchRow[]> {
    const keys = await Array.fromAsync(this.#parts.tracking.inGroup(userId, group), ({ name }) => ({ name }));
    const rows = await this.#parts.store.getMany(domainSearch, keys);
    return keys.flatMap((key, index) => (rows[index] ? [{ ...key, ...rows[index] }] : []));
  }
}
