import { Refusal } from '../../model/errors.ts';
import {
  type Condition,
  type Count,
  evaluate,
  pageOfMatches,
  type Position,
  positionOf,
  type SearchPage,
  type SearchQuery,
  type SearchRow,
  searchRows,
} from '../../model/search.ts';
import { quoted } from '../store/values.ts';
import { domainSearch } from '../tables/results.ts';
import { decodeRow } from './codec.ts';
import type { Session } from './session.ts';

const PAGE_ROWS = 1000;

/** The most rows that one request may walk. */
export const SEARCH_BUDGET_ROWS = 20_000;

const COLUMNS = ['name', 'tld', 'audience', 'probe_tokens', 'tech_tokens', 'mobile_performance_score'];

/** What the indexes can check of all that a match must meet. SAI has no OR and no NOT. */
function indexedTests(condition: Condition): [cql: string, parameter: unknown][] {
  if (condition.kind === 'and') return condition.of.flatMap(indexedTests);
  if (!('column' in condition) || !domainSearch.indexed.includes(condition.column)) return [];
  const { column } = condition;
  if (condition.kind === 'range') {
    return [
      [`${column} >= ?`, condition.gte ?? -(2 ** 31)],
      [`${column} <= ?`, condition.lte ?? 2 ** 31 - 1],
    ];
  }
  const only = condition.anyOf.length === 1 ? condition.anyOf[0] : undefined;
  if (condition.kind === 'text') return only ? [[`${column} = ?`, only]] : [];
  const needed = only ?? condition.known;
  return needed ? [[`${column} CONTAINS ?`, needed]] : [];
}

/** CQL refuses two restrictions of a kind on one scalar column; the second is left to the residual check. */
function distinctTests(where: Condition): [cql: string, parameter: unknown][] {
  return [
    ...new Map(
      indexedTests(where).map((test) => [test[0].includes('CONTAINS') ? test.join() : test[0], test]),
    ).values(),
  ].slice(0, 8);
}

/** Searches through SAI for candidates, then checks the whole filter on each. */
export class CassandraSearch {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  async search(query: SearchQuery): Promise<SearchPage> {
    const { where, order, after, limit } = query;
    if (order !== null) {
      const { matches, stoppedAt } = await this.#walk(where, null, Infinity);
      if (stoppedAt === null) return searchRows(matches, query);
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `On Cassandra, orderBy can sort at most ${SEARCH_BUDGET_ROWS} candidates. Narrow the filter, or leave orderBy out.`,
        ['orderBy'],
      );
    }
    const { matches, stoppedAt } = await this.#walk(where, after, limit + 1);
    const page = pageOfMatches(
      matches.map((row) => positionOf(row, null)),
      limit,
    );
    return { matches: page.matches, next: page.next ?? stoppedAt };
  }

  async count(where: Condition): Promise<Count> {
    const { matches, stoppedAt } = await this.#walk(where, null, Infinity);
    return { value: matches.length, isExact: stoppedAt === null };
  }

  /** Collects matches in token order until there are enough, the budget is spent, or the table ends. */
  async #walk(
    where: Condition,
    after: Position | null,
    wanted: number,
  ): Promise<{ matches: SearchRow[]; stoppedAt: Position | null }> {
    const tests = distinctTests(where);
    if (after) tests.push(['token(name) > token(?)', after.name]);
    const filter = tests.length > 0 ? `WHERE ${tests.map(([cql]) => cql).join(' AND ')}` : '';
    const cql = `SELECT ${quoted(COLUMNS)} FROM ${this.#session.nameOf(domainSearch)} ${filter}`;
    const parameters = tests.map(([, parameter]) => parameter);

    const matches: SearchRow[] = [];
    let walked = 0;
    let last: SearchRow | undefined;
    let pageState: string | undefined;
    do {
      const fetchSize = Math.min(PAGE_ROWS, wanted + walked);
      const page = await this.#session.run(cql, parameters, { fetchSize, pageState });
      for (const stored of page.rows) {
        if (last && (matches.length >= wanted || walked >= SEARCH_BUDGET_ROWS)) {
          return { matches, stoppedAt: positionOf(last, null) };
        }
        last = decodeRow(domainSearch, COLUMNS, stored) as SearchRow;
        walked++;
        if (evaluate(where, last) === true) matches.push(last);
      }
      pageState = page.pageState;
    } while (pageState && matches.length < wanted);
    return { matches, stoppedAt: null };
  }
}
