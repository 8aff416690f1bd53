import {
  AFTER_ALL,
  comparePositions,
  type Condition,
  type NumberColumn,
  type Order,
  type Position,
  type SearchQuery,
} from '../../../model/search.ts';
import type { Connection } from '../connection.ts';
import { add, between, type Bits, has, rowsIn, sizeOf, without } from './bits.ts';
import type { Snapshot } from './snapshot.ts';

/** How many entries of the names' index can be walked in the time of one read by rowid. */
const WALKED_PER_READ = 15;

/** Names that lie above the first and below the second. */
type Bounds = [string, string];

function boundsOf(where: Condition): Bounds {
  if (where.kind === 'prefix') {
    const { prefix } = where;
    const before =
      prefix && prefix.slice(0, -1) + String.fromCharCode(prefix.charCodeAt(prefix.length - 1) - 1);
    return [before && before + AFTER_ALL, prefix + AFTER_ALL];
  }
  if (where.kind !== 'and' && where.kind !== 'or') return ['', AFTER_ALL];
  const parts = where.of.map(boundsOf);
  const [lows, highs] = [parts.map(([low]) => low).sort(), parts.map(([, high]) => high).sort()];
  const [low, high] = where.kind === 'and' ? [lows.at(-1), highs[0]] : [lows[0], highs.at(-1)];
  return [low ?? '', high ?? AFTER_ALL];
}

/**
 * Of `sign` times the rows' values beyond `start`: `cut` is the `count`th least, or Infinity when there are fewer, and
 * `near` holds the rows up to it and a few more.
 */
function cutOff(
  rows: Bits,
  values: Float64Array,
  sign: number,
  start: number,
  count: number,
): { cut: number; near: Bits } {
  const least = new Float64Array(2 * count + 1000).fill(Infinity);
  const near = new Uint16Array(rows.length);
  let held = 0;
  let cut = Infinity;
  for (let step = 0; step < rows.length; step++) {
    // Times rise with the rowid, so from this end the cut falls soonest.
    const at = sign > 0 ? step : rows.length - 1 - step;
    for (let word = rows[at] as number; word !== 0; word &= word - 1) {
      const row = at * 16 + 31 - Math.clz32(word & -word);
      const value = sign * (values[row] as number);
      if (!(value <= cut && value > start)) continue;
      add(near, row);
      if (value === cut) continue;
      least[held++] = value;
      if (held < least.length) continue;
      cut = least.sort()[count - 1] as number;
      held = count;
    }
  }
  return { cut: least.sort()[count - 1] as number, near };
}

/** Takes the first of a set of rows, in a query's order. */
export class FirstRows {
  #walked: Bits = new Uint16Array();

  constructor(connection: Connection) {
    connection.db.function('is_walked', (row) => Number(has(this.#walked, row as number)));
  }

  /** One more than the limit, if there are that many. Rows that are not `shown` count as having no value. */
  take(snapshot: Snapshot, rows: Bits, shown: Bits, query: SearchQuery): Position[] {
    const { where, order, after, limit } = query;
    const found: Position[] = [];
    const room = (): number => limit + 1 - found.length;
    const takeByName = (group: Bits, value: number | null, start?: string, descending = false): void => {
      const [low, high] = boundsOf(where);
      const bounds: Bounds = descending
        ? [low, start && start < high ? start : high]
        : [start && start > low ? start : low, high];
      for (const name of this.#names(snapshot, group, bounds, descending, room()))
        found.push({ name, value });
    };
    if (order === null || order.column === 'name') {
      takeByName(rows, null, after?.name, order?.descending);
      return found;
    }

    const values = snapshot.numbers(order.column);
    const sign = order.descending ? -1 : 1;
    const upTo = (among: Bits, bound: number): Bits =>
      sign > 0 ? between(among, values, -Infinity, bound) : between(among, values, -bound, Infinity);
    const takeTied = (among: Bits, value: number, start?: string): void =>
      takeByName(between(among, values, value, value), value, start);
    if (after?.value !== null) {
      if (after) takeTied(shown, after.value, after.name);
      if (room() === 0) return found;
      const { cut, near } = cutOff(shown, values, sign, after ? sign * after.value : -Infinity, room());
      for (const position of sorted(snapshot, upTo(near, cut - 1), order)) found.push(position);
      if (cut !== Infinity) takeTied(near, sign * cut);
    }
    if (room() > 0)
      takeByName(without(rows, upTo(shown, Infinity)), null, after?.value === null ? after.name : undefined);
    return found;
  }

  /** Few rows are read and sorted. Among many, a walk along the names soon meets enough. */
  #names(
    { connection, lastRow }: Snapshot,
    rows: Bits,
    bounds: Bounds,
    descending: boolean,
    count: number,
  ): string[] {
    const areFew = sizeOf(rows) ** 2 * WALKED_PER_READ <= count * lastRow;
    const from = areFew
      ? 'json_each(?) wanted CROSS JOIN domain_search s ON s.rowid = wanted.value WHERE +name > ? AND +name < ?'
      : 'domain_search WHERE name > ? AND name < ? AND is_walked(rowid)';
    const sql = `SELECT name FROM ${from} ORDER BY name ${descending ? 'DESC' : ''} LIMIT CAST(? AS INTEGER)`;
    this.#walked = rows;
    const wanted = areFew ? [`[${rowsIn(rows).join()}]`] : [];
    return connection
      .statement(sql)
      .all(wanted, bounds, count)
      .map(([name]) => name as string);
  }
}

function sorted({ connection }: Snapshot, rows: Bits, order: Order): Position[] {
  const sql = `SELECT name, ${order.column as NumberColumn} FROM domain_search WHERE rowid IN (SELECT value FROM json_each(?))`;
  return connection
    .statement(sql)
    .all(`[${rowsIn(rows).join()}]`)
    .map(([name, value]) => ({ name: name as string, value: value as number }))
    .sort((a, b) => comparePositions(a, b, order));
}
