import type { types } from 'cassandra-driver';
import { compareNames, type Listed } from '../../../model/search.ts';
import { quoted } from '../../store/values.ts';
import { TABLES } from '../../tables/index.ts';
import { domainSearch } from '../../tables/results.ts';
import type { Table } from '../../tables/table.ts';
import type { Session } from '../session.ts';
import type { Branches, Test } from './plan.ts';

const PAGE_ROWS = 1000;
const NAMES_AT_ONCE = 100;

export interface Walk {
  session: Session;
  columns: string[];
  /** The name to start beyond. */
  after: string | null;
  firstPageRows: number;
}

function nameOf(row: types.Row): string {
  return row.name as string;
}

/** Pages double, as a filter that is not soon satisfied is likely to need many rows. */
async function* pagesOf(
  { session, firstPageRows }: Walk,
  cql: string,
  parameters: unknown[],
): AsyncGenerator<types.Row[]> {
  let pageState: string | undefined;
  let fetchSize = Math.min(PAGE_ROWS, firstPageRows);
  do {
    const page = await session.run(cql, parameters, { fetchSize, pageState });
    yield page.rows;
    pageState = page.pageState;
    fetchSize = Math.min(PAGE_ROWS, 2 * fetchSize);
  } while (pageState);
}

function branchPages(walk: Walk, tests: Test[]): AsyncGenerator<types.Row[]> {
  const { session, columns, after } = walk;
  const clauses = tests.map(({ column, operator }) => `${column} ${operator} ?`);
  if (after !== null) clauses.push('token(name) > token(?)');
  const filter = clauses.length > 0 ? `WHERE ${clauses.join(' AND ')}` : '';
  const cql = `SELECT token(name) AS place, ${quoted(columns)} FROM ${session.nameOf(domainSearch)} ${filter}`;
  return pagesOf(walk, cql, [...tests.map(({ value }) => value), ...(after === null ? [] : [after])]);
}

function byToken(a: types.Row, b: types.Row): number {
  return (a.place as types.Long).compare(b.place as types.Long) || compareNames(nameOf(a), nameOf(b));
}

/** The rows of all branches in token order, each once. */
export async function* indexedRows(walk: Walk, branches: Branches): AsyncGenerator<types.Row[]> {
  let streams = branches.map((tests) => ({ pages: branchPages(walk, tests), rows: [] as types.Row[] }));
  for (;;) {
    await Promise.all(
      streams.map(async (stream) => {
        while (stream.rows.length === 0) {
          const page = await stream.pages.next();
          if (page.done) return;
          stream.rows = page.value;
        }
      }),
    );
    streams = streams.filter(({ rows }) => rows.length > 0);
    // Beyond this row, some branch has yet to say what it holds.
    const [horizon] = streams.map(({ rows }) => rows.at(-1) as types.Row).sort(byToken);
    if (horizon === undefined) return;
    const ready = streams.flatMap(({ rows }) =>
      rows.splice(0, rows.findLastIndex((row) => byToken(row, horizon) <= 0) + 1),
    );
    yield [...new Map(ready.sort(byToken).map((row) => [nameOf(row), row])).values()];
  }
}

function selectFrom(session: Session, { table, group }: Listed): string {
  const from = session.nameOf(TABLES.find(({ name }) => name === table) as Table);
  return `SELECT name ${group === null ? '' : ', group_name'} FROM ${from} WHERE uid = ?`;
}

function namesIn({ group }: Listed, rows: types.Row[]): string[] {
  return rows.filter((row) => group === null || row.group_name === group).map(nameOf);
}

/** The projection's rows of a list's names, in order of name. */
export async function* listedRows(walk: Walk, list: Listed): AsyncGenerator<types.Row[]> {
  const { session, columns, after } = walk;
  const read = `SELECT ${quoted(columns)} FROM ${session.nameOf(domainSearch)} WHERE name = ?`;
  for await (const page of pagesOf(walk, `${selectFrom(session, list)} AND name > ?`, [
    list.uid,
    after ?? '',
  ])) {
    const names = namesIn(list, page);
    // In parts, so as not to fill the session's queue ahead of other requests.
    for (let at = 0; at < names.length; at += NAMES_AT_ONCE) {
      const reads = names.slice(at, at + NAMES_AT_ONCE).map((name) => session.run(read, [name]));
      yield (await Promise.all(reads)).flatMap(({ rows }) => rows);
    }
  }
}

/** Tells which of some names are on a list. A short list is read once; a long one is asked about each batch. */
export async function membership(
  session: Session,
  list: Listed,
): Promise<(names: string[]) => Promise<Set<string>>> {
  const select = selectFrom(session, list);
  const head = await session.all(`${select} LIMIT ${PAGE_ROWS + 1}`, [list.uid]);
  const whole = head.length <= PAGE_ROWS ? new Set(namesIn(list, head)) : null;
  return async (names) => {
    if (whole) return whole;
    const asks: Promise<types.Row[]>[] = [];
    for (let at = 0; at < names.length; at += NAMES_AT_ONCE)
      asks.push(session.all(`${select} AND name IN ?`, [list.uid, names.slice(at, at + NAMES_AT_ONCE)]));
    return new Set(namesIn(list, (await Promise.all(asks)).flat()));
  };
}
