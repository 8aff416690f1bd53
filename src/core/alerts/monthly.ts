import { rowsOf } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import {
  type alertDeliveries,
  type alertFeed,
  alertMonths,
  type incidents,
} from '../../datasources/tables/alerts.ts';
import type { Row } from '../../datasources/tables/table.ts';
import { ALERT_LIMITS } from '../../model/alerts.ts';
import { type Clock, DAY_MS, type Versions } from '../../model/clock.ts';
import type { Page } from '../../model/page.ts';
import { timeOf } from '../../model/timed-id.ts';
import type { Paging } from '../paging.ts';

export interface StoreParts {
  store: Store;
  clock: Clock;
  versions: Versions;
}

/** The tables that keep a user's rows by month, under ids that sort by time. */
type Monthly = typeof incidents | typeof alertFeed | typeof alertDeliveries;

export const KEPT_SECONDS = (ALERT_LIMITS.keptDays * DAY_MS) / 1000;
export const ROWS_PER_READ = 500;
/** A page with a narrow filter ends after this many rows, and its cursor goes on from there. */
const MAX_ROWS_PER_PAGE = 5000;

function monthOf(id: string): number {
  const date = new Date(timeOf(id));
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

export function monthlyKey(uid: string, id: string): { uid: string; month: number; id: string } {
  return { uid, month: monthOf(id), id };
}

/** Call before writing a row, which can otherwise not be found. */
export function noteMonth({ store, versions }: StoreParts, uid: string, id: string): Promise<void> {
  return store.patch(alertMonths, { uid, month: monthOf(id) }, {}, { version: versions.next() });
}

/** A user's rows beyond the id `after`, a read at a time. */
export async function* batchesOf<T extends Monthly>(
  store: Store,
  table: T,
  uid: string,
  { after = null, descending = false }: { after?: string | null; descending?: boolean } = {},
): AsyncGenerator<Row<T>[]> {
  const months = await Array.fromAsync(rowsOf(store, alertMonths, { uid }), ({ month }) => month);
  for (const month of descending ? months.reverse() : months) {
    if (after !== null && (descending ? month > monthOf(after) : month < monthOf(after))) continue;
    for (let last = after; ;) {
      const options = { limit: ROWS_PER_READ, descending, after: last === null ? null : { id: last } };
      const rows = await store.range<Monthly>(table, { uid, month }, options);
      if (rows.length > 0) yield rows as unknown as Row<T>[];
      if (rows.length < ROWS_PER_READ) break;
      last = rows.at(-1)?.id ?? null;
    }
  }
}

/** Fills a page with what `pick` keeps of each batch. */
export async function pageOf<R extends { id: string }, T>(
  paging: Paging,
  batches: AsyncIterable<R[]>,
  pick: (rows: R[]) => T[] | Promise<T[]>,
  idOf: (item: T) => string,
): Promise<Page<T>> {
  const found: T[] = [];
  let read = 0;
  for await (const rows of batches) {
    if (found.push(...(await pick(rows))) > paging.limit) break;
    read += rows.length;
    if (read >= MAX_ROWS_PER_PAGE)
      return paging.page(found, (item) => [idOf(item), null], [rows.at(-1)?.id ?? '', null]);
  }
  return paging.page(found, (item) => [idOf(item), null]);
}

export async function deleteMonthly(
  { store, versions }: StoreParts,
  table: Monthly,
  uid: string,
): Promise<void> {
  for await (const rows of batchesOf(store, table, uid))
    await Promise.all(rows.map(({ id }) => store.delete(table, monthlyKey(uid, id), versions.next())));
}

/** Call once all three tables are rid of the user's rows. */
export async function deleteMonths({ store, versions }: StoreParts, uid: string): Promise<void> {
  for await (const { month } of rowsOf(store, alertMonths, { uid }))
    await store.delete(alertMonths, { uid, month }, versions.next());
}
