import { createHash } from 'node:crypto';
import type { Version } from '../../model/clock.ts';
import { sha256Of } from '../backup/files.ts';
import { CellVersions } from '../sqlite/cell-versions.ts';
import { rowDecoder } from '../sqlite/codec.ts';
import { Connection } from '../sqlite/connection.ts';
import { isInUse, listBlobs } from '../sqlite/data-folder.ts';
import { sqliteFile } from '../sqlite/sqlite-store.ts';
import { type Cells, placeholders, quoted } from '../store/values.ts';
import type { Table } from '../tables/table.ts';

const PAGE_ROWS = 200;

/** A row with all that SQLite knows of it. */
export interface SourceRow {
  /** Its key and values. */
  cells: Cells;
  isLive: boolean;
  expiresAt: number | null;
  deleted: Version | null;
  /** The writes that its cells came from. Cells from compare-and-set or plain SQL are in none. */
  writes: { version: Version; columns: string[] }[];
}

/** Changes with any write to the folder. Null while something has the database open. */
export async function fingerprintOf(dataDir: string, stop: AbortSignal): Promise<string | null> {
  if (isInUse(dataDir)) return null;
  const hash = createHash('sha256').update(await sha256Of(sqliteFile(dataDir), stop));
  for (const blob of await listBlobs(dataDir)) hash.update(blob.join());
  return hash.digest('hex');
}

/** Reads the tables of a SQLite store, deleted rows included. */
export class Source {
  readonly #connection: Connection;
  readonly #dataVersion: unknown;

  constructor(dataDir: string) {
    this.#connection = new Connection(sqliteFile(dataDir), false);
    this.#connection.db.pragma('query_only = ON');
    this.#dataVersion = this.#readDataVersion();
  }

  get hasChanged(): boolean {
    return this.#readDataVersion() !== this.#dataVersion;
  }

  /** The unexpired rows after `cursor`, in key order, and the next cursor, which is null at the end. */
  page(table: Table, cursor: string | null): { rows: SourceRow[]; cursor: string | null } {
    const { keyNames } = table;
    const names = Object.keys(table.types);
    const after = cursor === null ? '' : `AND (${quoted(keyNames)}) > (${placeholders(keyNames.length)})`;
    const stored = this.#connection
      .statement(
        `SELECT ${quoted(names)}, _live, _expires, _deleted, _versions FROM "${table.name}"
         WHERE (_expires IS NULL OR _expires > ?) ${after} ORDER BY ${quoted(keyNames)} LIMIT ${PAGE_ROWS}`,
      )
      .all(Date.now(), ...(JSON.parse(cursor ?? '[]') as unknown[]));

    const decode = rowDecoder(table, names);
    const layout = this.#connection.db.pragma(`table_info("${table.name}")`) as { name: string }[];
    const bits = layout.flatMap(({ name }, at) =>
      name in table.columns ? { name, bit: 1n << BigInt(at) } : [],
    );
    const rows = stored.map((row): SourceRow => {
      const [live, expiresAt, deleted, versions] = row.slice(names.length);
      return {
        cells: decode(row),
        isLive: live === 1,
        expiresAt: expiresAt as number | null,
        deleted: deleted as Version | null,
        writes: new CellVersions(versions as string | null).groups.map(({ version, mask }) => ({
          version,
          columns: bits.filter(({ bit }) => (mask & bit) !== 0n).map(({ name }) => name),
        })),
      };
    });
    const last = stored.length < PAGE_ROWS ? undefined : stored.at(-1);
    return { rows, cursor: last ? JSON.stringify(last.slice(0, keyNames.length)) : null };
  }

  close(): void {
    this.#connection.db.close();
  }

  #readDataVersion(): unknown {
    return this.#connection.db.pragma('data_version', { simple: true });
  }
}
