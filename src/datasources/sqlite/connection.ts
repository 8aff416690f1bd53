import Database from 'better-sqlite3';
import { LRUCache } from 'lru-cache';

const BUSY_TIMEOUT_MS = 30_000;

/** A row is dead once deleted or expired. Binds the present time. */
export const IS_LIVE = '_live = 1 AND (_expires IS NULL OR _expires > ?)';

/** One connection, with its prepared statements. Rows come back as arrays. */
export class Connection {
  readonly db: Database.Database;
  readonly #statements = new LRUCache<string, Database.Statement<unknown[], unknown[]>>({ max: 500 });

  constructor(file: string, readonly: boolean) {
    this.db = new Database(file, { readonly, timeout: BUSY_TIMEOUT_MS });
  }

  statement(sql: string): Database.Statement<unknown[], unknown[]> {
    let statement = this.#statements.get(sql);
    if (statement === undefined) {
      statement = this.db.prepare<unknown[], unknown[]>(sql);
      if (statement.reader) statement.raw();
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}
