import pLimit, { type LimitFunction } from 'p-limit';
import type { Store } from '../datasources/store/store.ts';
import type { Viewer } from '../model/account.ts';
import { Refusal } from '../model/errors.ts';
import { type DomainFilter, isUnknown, shownTo } from '../model/filter.ts';
import { cleanPrefix } from '../model/filter-values.ts';
import type { Page, PageRequest } from '../model/page.ts';
import { type FacetField, type FieldName, FIELDS, type NumberField } from '../model/search-fields.ts';
import {
  type Condition,
  type Count,
  type Position,
  type SearchQuery,
  type Summary,
  type SummaryQuery,
  token,
} from '../model/search.ts';
import type { Settings } from '../model/settings.ts';
import { Paging, type Place } from './paging.ts';
import { type NameList, scopeOf } from './search/scope.ts';
import { TechnologyNames } from './search/technology-names.ts';

export type { NameList };

export const MAX_FACET_VALUES = 250;
export const MAX_SUGGESTIONS = 100;
const BATCH_NAMES = 5000;
/** Of each kind, for each user. So nobody's counts or exports hold up their own pages, or anyone else's searches. */
const AT_ONCE = { page: 2, summary: 1, batch: 1 };
const CAPITALS: FacetField[] = [
  'status',
  'siteType',
  'hostingCountry',
  'marketCountry',
  'carbonRating',
  'certificateProblem',
];

export interface Ordering {
  field: NumberField | 'name';
  descending: boolean;
}

export interface Facet {
  field: FacetField;
  values: { value: string; count: number }[];
  total: number;
  unknown: number;
  isExact: boolean;
}

export interface Coverage {
  matching: Count;
  undecided: Count;
  gaps: { field: FieldName; scanner: string | null; count: Count }[];
}

function placeOf({ name, value }: Position): Place {
  return [name, value];
}

export function checkedFirst(first: number, most: number): number {
  if (first >= 1 && first <= most) return first;
  const code = first < 1 ? 'INVALID' : 'LIMIT_EXCEEDED';
  throw new Refusal(code, `first must be from 1 to ${most}, not ${first}.`, ['first']);
}

/** Filters over all the domains that a viewer may find. */
export class Search {
  readonly technologies: TechnologyNames;
  readonly #store: Store;
  readonly #leftOut: NameList[] = [];
  readonly #turns = new Map<string, { limit: LimitFunction; tasks: number }>();

  constructor({ store, settings }: { store: Store; settings: Settings }) {
    this.#store = store;
    this.technologies = new TechnologyNames(settings.tech.rulesDir);
  }

  /**
   * Names in this table are left out of their user's lists, counts, facets and matches. It is a table and not a
   * function, so that the store can join a list of 100,000 names.
   */
  leaveOut(list: NameList): void {
    this.#leftOut.push(list);
  }

  async domains(
    viewer: Viewer,
    filter: DomainFilter | null,
    ordering: Ordering | null,
    request: PageRequest,
  ): Promise<Page<Position>> {
    const { where, mayEndAt, context } = scopeOf(viewer, filter, this.#leftOut);
    const { field, descending } = ordering ?? { field: 'name', descending: false };
    const order =
      field === 'name'
        ? ordering && { column: field, descending }
        : { column: FIELDS[field].column, descending, shownWhere: shownTo(context, field) };
    const paging = new Paging(['domains', where, order], request);
    const after = paging.after && { name: paging.after[0], value: paging.after[1] };
    // A page of none still has to tell whether there is a next.
    const query = { where, order, after, mayEndAt, limit: Math.max(1, paging.limit) };
    const { matches, next } = await this.#inTurn(viewer, 'page', () => this.#store.search(query));
    return paging.page(matches, placeOf, next && matches.length <= paging.limit ? placeOf(next) : null);
  }

  /** Every matching name that the viewer may find, in batches, each once, in no promised order. */
  matches(
    viewer: Viewer,
    filter: DomainFilter | null,
    { signal }: { signal?: AbortSignal } = {},
  ): AsyncGenerator<string[]> {
    return this.#batches(viewer, filter, 'batch', BATCH_NAMES, signal);
  }

  /** Some of the names that start so, in order. */
  async suggestions(viewer: Viewer, prefix: string, first: number): Promise<string[]> {
    cleanPrefix(prefix, ['prefix']);
    const names: string[] = [];
    for await (const batch of this.#batches(
      viewer,
      { namePrefix: prefix },
      'page',
      checkedFirst(first, MAX_SUGGESTIONS),
    ))
      if (names.push(...batch) >= first) break;
    return names.sort().slice(0, first);
  }

  async count(viewer: Viewer, filter: DomainFilter | null): Promise<Count> {
    const { total, isExact } = await this.#summarize(viewer, scopeOf(viewer, filter, this.#leftOut));
    return { value: total, isExact };
  }

  async facets(
    viewer: Viewer,
    filter: DomainFilter | null,
    asked: FacetField[],
    first: number,
  ): Promise<Facet[]> {
    const { where, context } = scopeOf(viewer, filter, this.#leftOut);
    const limit = checkedFirst(first, MAX_FACET_VALUES);
    const fields = [...new Set(asked)];
    const { total, isExact, parts, tallies } = await this.#summarize(viewer, {
      where,
      parts: fields.map((name) => isUnknown(context, name)),
      tallies: fields.map((name) => {
        const field = FIELDS[name];
        const prefix = 'kind' in field ? token(field.kind, '') : '';
        return { column: field.column, prefix, limit, shownWhere: shownTo(context, name) };
      }),
    });
    const spell = fields.some((name) => name.startsWith('technology'))
      ? await this.technologies.speller()
      : null;
    return fields.map((field, index) => {
      const values = (tallies[index] ?? []).map(([stored, count]) => {
        const text = FIELDS[field].type === 'text' ? stored : decodeURIComponent(stored);
        if (spell && field.startsWith('technology')) return { value: spell(text), count };
        return { value: CAPITALS.includes(field) ? text.toUpperCase() : text, count };
      });
      return { field, values, total, isExact, unknown: parts[index] ?? 0 };
    });
  }

  /** How many domains match, and how many might, once the values that they lack are measured. */
  async coverage(viewer: Viewer, filter: DomainFilter | null): Promise<Coverage> {
    const { undecided, tests } = scopeOf(viewer, filter, this.#leftOut);
    const parts = Array.from(tests.values(), (all): Condition => ({
      kind: 'or',
      of: all.map((of) => ({ kind: 'unknown', of })),
    }));
    const matching = await this.count(viewer, filter);
    const { total, isExact, parts: counts } = await this.#summarize(viewer, { where: undecided, parts });
    const gaps = Array.from(tests.keys(), (field, index) => ({
      field,
      scanner: FIELDS[field].scanner,
      count: { value: counts[index] ?? 0, isExact },
    }));
    return {
      matching,
      undecided: { value: total, isExact },
      gaps: gaps.filter(({ count }) => count.value > 0).sort((a, b) => b.count.value - a.count.value),
    };
  }

  async *#batches(
    viewer: Viewer,
    filter: DomainFilter | null,
    kind: keyof typeof AT_ONCE,
    limit: number,
    signal?: AbortSignal,
  ): AsyncGenerator<string[]> {
    const { where } = scopeOf(viewer, filter, this.#leftOut);
    let after: Position | null = null;
    do {
      signal?.throwIfAborted();
      const query: SearchQuery = { where, order: null, after, limit };
      const { matches, next } = await this.#inTurn(viewer, kind, () => this.#store.search(query));
      if (matches.length > 0) yield matches.map(({ name }) => name);
      after = next;
    } while (after !== null);
  }

  #summarize(
    viewer: Viewer,
    { where, parts = [], tallies = [] }: Partial<SummaryQuery> & { where: Condition },
  ): Promise<Summary> {
    return this.#inTurn(viewer, 'summary', () => this.#store.summarize({ where, parts, tallies }));
  }

  async #inTurn<T>(viewer: Viewer, kind: keyof typeof AT_ONCE, task: () => Promise<T>): Promise<T> {
    const id = `${kind} ${viewer.id}`;
    const turns = this.#turns.get(id) ?? { limit: pLimit(AT_ONCE[kind]), tasks: 0 };
    this.#turns.set(id, turns);
    turns.tasks++;
    try {
      return await turns.limit(task);
    } finally {
      if (--turns.tasks === 0) this.#turns.delete(id);
    }
  }
}
