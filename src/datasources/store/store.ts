import type { Version } from '../../model/clock.ts';
import type { SearchPage, SearchQuery, Summary, SummaryQuery } from '../../model/search.ts';
import type { Clustering, ColumnName, Key, Partition, Row, Table, Values } from '../tables/table.ts';

export type Selection<T extends Table, C extends ColumnName<T>> = Pick<Values<T>, C>;

export interface RangeOptions<T extends Table> {
  limit: number;
  descending?: boolean;
  /** Start beyond this clustering key, in the direction of travel. */
  after?: Clustering<T> | null;
}

export interface ScanOptions<T extends Table, C extends ColumnName<T>> {
  limit: number;
  cursor?: string | null;
  columns?: readonly C[];
}

export interface ScanPage<R> {
  rows: R[];
  /** Null only at the end: a page can be short, or empty, before it. */
  cursor: string | null;
}

export interface WriteOptions {
  version: Version;
  /** The write then replaces the whole row, so that all of it expires together. In a newer row, it may expire at once. */
  ttlSeconds?: number;
}

/** One row of a bulk write. */
export interface Merge<T extends Table> {
  key: Key<T>;
  values: Partial<Values<T>>;
  version: Version;
}

/** SQLite reads this many keys, or more, off the calling thread. */
export const BULK_KEYS = 1000;

/** Reports and screenshots. */
export interface Blobs {
  put(name: string, bytes: Uint8Array): Promise<void>;
  get(name: string): Promise<Uint8Array | null>;
  delete(name: string): Promise<void>;
}

/**
 * What Cassandra serves well, on either store. A write has reached the disk when its promise resolves.
 * Two writes to one cell must never carry the same version: the stores break that tie differently.
 */
export interface Store {
  readonly blobs: Blobs;

  /** One entry per key, in order, with the chosen columns; null where there is no row. */
  getMany<T extends Table, C extends ColumnName<T> = ColumnName<T>>(
    table: T,
    keys: readonly Key<T>[],
    columns?: readonly C[],
  ): Promise<(Selection<T, C> | null)[]>;
  range<T extends Table>(table: T, partition: Partition<T>, options: RangeOptions<T>): Promise<Row<T>[]>;
  /** The first `limit` rows of each of several partitions, all from the same `start`. */
  getPartitions<T extends Table>(
    table: T,
    partitions: readonly Partition<T>[],
    limit: number,
    start?: Omit<RangeOptions<T>, 'limit'>,
  ): Promise<Row<T>[][]>;
  countPartition<T extends Table>(table: T, partition: Partition<T>): Promise<number>;
  /** Walks a whole table, in an order of the store's choosing. */
  scan<T extends Table, C extends ColumnName<T> = ColumnName<T>>(
    table: T,
    options: ScanOptions<T, C>,
  ): Promise<ScanPage<Key<T> & Selection<T, C>>>;

  /** Creates the row if need be. Omitted columns are left alone; null clears. */
  patch<T extends Table>(
    table: T,
    key: Key<T>,
    values: Partial<Values<T>>,
    options: WriteOptions,
  ): Promise<void>;
  /** For sets that change only by members. Never patch such a column. */
  addToSet<T extends Table>(
    table: T,
    key: Key<T>,
    column: ColumnName<T>,
    members: string[],
    version: Version,
  ): Promise<void>;
  /** For each row a `patch`, except that sets grow as by `addToSet`. Made for hundreds of mostly new rows. */
  mergeMany<T extends Table>(table: T, rows: readonly Merge<T>[]): Promise<void>;
  removeFromSet: Store['addToSet'];
  delete<T extends Table>(table: T, key: Key<T>, version: Version): Promise<void>;
  /**
   * Replaces the row if its `revision` column is `expected` (null: there is no row). For tables that are
   * written in no other way. After a timeout, false can also mean "applied, and since replaced".
   */
  compareAndSet<T extends Table>(
    table: T,
    key: Key<T>,
    expected: string | null,
    values: Partial<Values<T>> & { revision: string },
    ttlSeconds?: number,
  ): Promise<boolean>;

  search(query: SearchQuery): Promise<SearchPage>;
  summarize(query: SummaryQuery): Promise<Summary>;

  /** Reclaims the space of expired and long-deleted rows, where the store does not do so itself. */
  purge(): Promise<void>;
  /** Rejects when the store cannot serve. */
  ping(): Promise<void>;
  close(): Promise<void>;
}
