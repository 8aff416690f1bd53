import { isDeepStrictEqual } from 'node:util';
import cassandra from 'cassandra-driver';
import { MINUTE_MS, type Version } from '../../model/clock.ts';
import { CassandraStore } from '../cassandra/cassandra-store.ts';
import { ChunkedBlobs } from '../cassandra/chunked-blobs.ts';
import { encode } from '../cassandra/codec.ts';
import type { Session } from '../cassandra/session.ts';
import { type Cells, keyCells, placeholders, quoted, valueCells, whereEqual } from '../store/values.ts';
import { BLOB_TABLES, TABLES } from '../tables/index.ts';
import { type Table, typeOf } from '../tables/table.ts';
import type { SourceRow } from './source.ts';

// Cassandra counts expiry in whole seconds, by a clock of its own.
const EXPIRY_MARGIN_MS = MINUTE_MS;
const TRUNCATION = { prepare: false, readTimeout: 2 * MINUTE_MS };

/** Writes SQLite's rows to Cassandra as if each write had gone there. Any of it is safe to repeat. */
export class Target {
  readonly blobs: ChunkedBlobs;
  readonly #session: Session;
  readonly #store: CassandraStore;

  constructor(session: Session) {
    this.#session = session;
    this.#store = new CassandraStore(session, session.settings.searchRows);
    this.blobs = new ChunkedBlobs(this.#store);
  }

  async tablesWithRows(): Promise<Table[]> {
    const found = await Promise.all(
      [...TABLES, ...BLOB_TABLES].map(async (table) => {
        const cql = `SELECT ${quoted(table.keyNames)} FROM ${this.#session.nameOf(table)} LIMIT 1`;
        return (await this.#session.all(cql)).length > 0 ? [table] : [];
      }),
    );
    return found.flat();
  }

  /** Every table, since one that reads as empty can hold deletions. */
  async empty(): Promise<void> {
    await Promise.all(
      [...TABLES, ...BLOB_TABLES].map((table) =>
        this.#session.run(`TRUNCATE ${this.#session.nameOf(table)}`, [], TRUNCATION),
      ),
    );
  }

  async write(table: Table, { cells, isLive, expiresAt, deleted, writes }: SourceRow): Promise<void> {
    const name = this.#session.nameOf(table);
    const key = keyCells(table, table.keyNames, cells);
    const where = `WHERE ${whereEqual(table.keyNames)}`;
    if (deleted !== null)
      await this.#session.run(`DELETE FROM ${name} USING TIMESTAMP ? ${where}`, [deleted, ...key]);
    const ttl = expiresAt === null ? 0 : Math.ceil((expiresAt - Date.now()) / 1000);
    if (!isLive || (expiresAt !== null && ttl <= 0)) return;

    const all = Object.keys(table.columns);
    const values = valueCells(table, Object.fromEntries(all.map((column) => [column, cells[column]])), true);
    // Binding the other columns as unset lets one prepared statement serve the whole table.
    const bound = (columns: string[]): unknown[] =>
      all.map((column) =>
        columns.includes(column) ? encode(typeOf(table, column), values[column]) : cassandra.types.unset,
      );
    const names = Object.keys(table.types);
    const insert = (columns: string[], version: Version): Promise<unknown> =>
      this.#session.run(
        `INSERT INTO ${name} (${quoted(names)}) VALUES (${placeholders(names.length)}) USING TIMESTAMP ? AND TTL ?`,
        [...key, ...bound(columns), version, ttl],
      );
    await Promise.all(writes.map(({ columns, version }) => insert(columns, version)));

    // On SQLite any later write beats a cell without a version, so it gets the lowest that keeps it alive.
    const versioned = new Set(writes.flatMap(({ columns }) => columns));
    const rest = all.filter((column) => !versioned.has(column) && values[column] !== null);
    const lowest = deleted === null ? 0 : deleted + 1;
    if (rest.includes('revision')) {
      // An INSERT's row marker would keep the row for ever, after a compare-and-set has let its cells expire.
      const assignments = all.map((column) => `"${column}" = ?`).join(', ');
      await this.#session.run(`UPDATE ${name} USING TIMESTAMP ? AND TTL ? SET ${assignments} ${where}`, [
        ...[lowest, ttl],
        ...bound(rest),
        ...key,
      ]);
    } else if (rest.length > 0 || writes.length === 0) await insert(rest, lowest);
  }

  /** How Cassandra's row differs from SQLite's; null if it does not. */
  async difference(table: Table, { cells, isLive, expiresAt }: SourceRow): Promise<string | null> {
    const [stored] = await this.#store.getMany(table, [cells]);
    if (!isLive) return stored ? 'it should be deleted' : null;
    if (!stored)
      return expiresAt !== null && expiresAt < Date.now() + EXPIRY_MARGIN_MS ? null : 'it is missing';
    const column = Object.keys(table.columns).find(
      (name) => !isDeepStrictEqual((stored as Cells)[name], cells[name]),
    );
    return column === undefined ? null : `${column} differs`;
  }
}
