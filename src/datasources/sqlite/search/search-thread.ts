import { workerData } from 'node:worker_threads';
import {
  commonest,
  type Condition,
  pageOfMatches,
  type SearchPage,
  type SearchQuery,
  type Summary,
  type SummaryQuery,
  type Tallied,
} from '../../../model/search.ts';
import { serveThread } from '../../threads.ts';
import { Connection } from '../connection.ts';
import { type Bits, both, sizeOf } from './bits.ts';
import { FirstRows } from './first-rows.ts';
import { textTerm } from './layout.ts';
import { ListCache } from './list-cache.ts';
import { Snapshot } from './snapshot.ts';
import { evaluator } from './truth.ts';

const connection = new Connection(workerData as string, true);
const firstRows = new FirstRows(connection);
const lists = new ListCache();

/** `among` gives the matches for which a further condition is true. */
function withMatches<T>(
  where: Condition,
  use: (snapshot: Snapshot, among: (part?: Condition) => Bits) => T,
): T {
  return connection.db.transaction(() => {
    const snapshot = new Snapshot(connection);
    const truthOf = evaluator(snapshot, lists);
    const matches = truthOf(where).yes;
    return use(snapshot, (part) => (part ? both(matches, truthOf(part).yes) : matches));
  })();
}

const searcher = {
  search: (query: SearchQuery): SearchPage =>
    withMatches(query.where, (snapshot, among) =>
      pageOfMatches(firstRows.take(snapshot, among(), among(query.order?.shownWhere), query), query.limit),
    ),

  summarize: ({ where, parts, tallies }: SummaryQuery): Summary =>
    withMatches(where, (snapshot, among) => ({
      total: sizeOf(among()),
      isExact: true,
      parts: parts.map((part) => sizeOf(among(part))),
      tallies: tallies.map(({ column, prefix, limit, shownWhere }) => {
        const start = prefix || textTerm(column, '');
        const counts = snapshot.countTerms(column, start, among(shownWhere));
        return commonest(counts, limit).map(([term, count]): Tallied => [term.slice(start.length), count]);
      }),
    })),

  close: (): void => void connection.db.close(),
};

export type Searcher = typeof searcher;

serveThread(searcher);
