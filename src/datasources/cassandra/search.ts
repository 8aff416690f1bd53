import { Refusal } from '../../model/errors.ts';
import {
  commonest,
  comparePositions,
  type Condition,
  type Order,
  pageOfMatches,
  type Position,
  type SearchPage,
  type SearchQuery,
  type Summary,
  type SummaryQuery,
  type Tallied,
  type Tally,
} from '../../model/search.ts';
import { domainSearch } from '../tables/results.ts';
import { decodeRow } from './codec.ts';
import { indexedRows, listedRows, membership } from './search/candidates.ts';
import { type Candidate, evaluate, leavesOf } from './search/evaluate.ts';
import { branchesOf, requiredList } from './search/plan.ts';
import type { Session } from './session.ts';

/** What is read of each match, beyond what the filter tests. */
type Use = Condition | Order | Tally;

interface Stretch {
  after?: string | null;
  wanted?: number;
  mayEndAt?: Condition;
}

function isShown({ shownWhere }: Order | Tally, row: Candidate): boolean {
  return shownWhere === undefined || evaluate(shownWhere, row) === true;
}

function leavesOfUse(use: Use): Use[] {
  if ('kind' in use) return leavesOf(use);
  return [use, ...(use.shownWhere ? leavesOf(use.shownWhere) : [])];
}

/** Searches through SAI for candidates, then checks the whole filter on each. */
export class CassandraSearch {
  readonly #session: Session;
  /** The most rows that one request may walk. */
  readonly #budgetRows: number;

  constructor(session: Session, budgetRows: number) {
    this.#session = session;
    this.#budgetRows = budgetRows;
  }

  async search({ where, order, after, limit, mayEndAt }: SearchQuery): Promise<SearchPage> {
    const found: Position[] = [];
    if (order === null) {
      const range = { after: after?.name ?? null, wanted: limit + 1, mayEndAt };
      const end = await this.#walk(where, mayEndAt ? [mayEndAt] : [], range, ({ name }) =>
        found.push({ name, value: null }),
      );
      const { matches, next } = pageOfMatches(found, limit);
      return { matches, next: next ?? (end === null ? null : { name: end, value: null }) };
    }
    const end = await this.#walk(where, [order], {}, (row) => {
      const value = order.column !== 'name' && isShown(order, row) ? row[order.column] : null;
      const position = { name: row.name, value: value?.valueOf() ?? null };
      if (after === null || comparePositions(position, after, order) > 0) found.push(position);
    });
    if (end === null)
      return pageOfMatches(
        found.sort((a, b) => comparePositions(a, b, order)),
        limit,
      );
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `On Cassandra, orderBy can sort at most ${this.#budgetRows} candidates. Narrow the filter, as by a range of the value that you order by, or leave orderBy out.`,
      ['orderBy'],
    );
  }

  async summarize({ where, parts, tallies }: SummaryQuery): Promise<Summary> {
    const counted = parts.map((part) => ({ part, count: 0 }));
    const tallied = tallies.map((tally) => ({ tally, counts: new Map<string, number>() }));
    let total = 0;
    const end = await this.#walk(where, [...parts, ...tallies], {}, (row) => {
      total++;
      for (const entry of counted) if (evaluate(entry.part, row)) entry.count++;
      for (const { tally, counts } of tallied) {
        for (const value of isShown(tally, row) ? [row[tally.column] ?? []].flat() : [])
          if (value.startsWith(tally.prefix)) counts.set(value, (counts.get(value) ?? 0) + 1);
      }
    });
    return {
      total,
      isExact: end === null,
      parts: counted.map(({ count }) => count),
      tallies: tallied.map(({ tally: { prefix, limit }, counts }) =>
        commonest(counts, limit).map(([value, count]): Tallied => [value.slice(prefix.length), count]),
      ),
    };
  }

  /** Hands over matches until there are enough or the budget is spent, and gives the last name walked; null at the end. */
  async #walk(
    where: Condition,
    uses: Use[],
    { after = null, wanted = Infinity, mayEndAt }: Stretch,
    take: (match: Candidate) => unknown,
  ): Promise<string | null> {
    const session = this.#session;
    const leaves = [...new Set([where, ...uses].flatMap(leavesOfUse))];
    const columns = [
      ...new Set(['name', ...leaves.flatMap((leaf) => ('column' in leaf ? leaf.column : []))]),
    ];
    const source = requiredList(where);
    const lists = await Promise.all(
      leaves
        .filter((leaf) => 'table' in leaf)
        .map(async (list) => ({ list, among: list === source ? null : await membership(session, list) })),
    );
    const walk = { session, columns, after, firstPageRows: wanted };

    let [walked, taken] = [0, 0];
    let last: string | null = null;
    for await (const rows of source ? listedRows(walk, source) : indexedRows(walk, branchesOf(where))) {
      const names = rows.map((row) => row.name as string);
      const members = await Promise.all(lists.map(async ({ among }) => among?.(names)));
      for (const stored of rows) {
        if (walked++ >= this.#budgetRows && last !== null) return last;
        const row = decodeRow(domainSearch, columns, stored) as Candidate;
        row.lists = lists.filter((_, index) => members[index]?.has(row.name) ?? true).map(({ list }) => list);
        const isMatch = evaluate(where, row);
        if (isMatch || !mayEndAt || evaluate(mayEndAt, row)) last = row.name;
        if (!isMatch) continue;
        take(row);
        if (++taken === wanted) return last;
      }
    }
    return null;
  }
}
