import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import { codeOf, messageOf, SetupError } from '../../model/errors.ts';
import {
  META_TABLE,
  type MigrationPlan,
  refuseChangedType,
  refuseForeignTables,
  refuseNewerFormat,
} from '../store/format.ts';
import { quoted } from '../store/values.ts';
import { FORMAT_VERSION, TABLES } from '../tables/index.ts';
import { type Table, typeOf } from '../tables/table.ts';
import { sqlType } from './codec.ts';
import { Connection } from './connection.ts';
import { catchUpIndex } from './search/indexer.ts';
import { indexStatements } from './search/layout.ts';

// Rows wider than this are faster in a rowid table than inside the key's own tree.
const NARROW_COLUMNS = 12;
// The default lets other tools insert rows by plain SQL.
const BOOKKEEPING = [
  '_live INTEGER NOT NULL DEFAULT 1',
  '_expires INTEGER',
  '_deleted INTEGER',
  '_versions TEXT',
];

function columnSql(table: Table, name: string): string {
  return `"${name}" ${sqlType(typeOf(table, name))}`;
}

function createTable(table: Table): string {
  const keys = table.keyNames.map((name) => `${columnSql(table, name)} NOT NULL`);
  const values = Object.keys(table.columns).map((name) => columnSql(table, name));
  const body = [...keys, ...BOOKKEEPING, ...values, `PRIMARY KEY (${quoted(table.keyNames)})`].join(', ');
  return `CREATE TABLE "${table.name}" (${body}) STRICT${values.length > NARROW_COLUMNS ? '' : ', WITHOUT ROWID'}`;
}

function expiryIndex({ name }: Table): string {
  return `CREATE INDEX "${name}_by_expiry" ON "${name}" (_expires) WHERE _expires IS NOT NULL`;
}

function addColumns(db: Database.Database, table: Table): string[] {
  const stored = db.pragma(`table_info("${table.name}")`) as { name: string; type: string }[];
  return Object.entries(table.types).flatMap(([name, type]) => {
    const column = stored.find((candidate) => candidate.name === name);
    if (column === undefined) return [`ALTER TABLE "${table.name}" ADD COLUMN ${columnSql(table, name)}`];
    refuseChangedType(`${table.name}.${name}`, column.type, sqlType(type));
    return [];
  });
}

function plan(db: Database.Database): MigrationPlan {
  const named = db.prepare<[string], string>(
    "SELECT name FROM sqlite_schema WHERE type = ? AND name NOT GLOB 'sqlite_*'",
  );
  const tables = named.pluck().all('table');
  const indexes = named.all('index');
  refuseForeignTables(db.name, tables, 'Set BLUEFROG_DATA_DIR to another folder.');

  const isSetUp = tables.includes(META_TABLE);
  const readVersion = `SELECT value FROM ${META_TABLE} WHERE name = 'format_version'`;
  const storedVersion = isSetUp ? Number(db.prepare(readVersion).pluck().get()) : null;
  refuseNewerFormat(db.name, storedVersion);

  const statements = isSetUp ? [] : [`CREATE TABLE ${META_TABLE} (name TEXT PRIMARY KEY, value TEXT) STRICT`];
  for (const table of TABLES) {
    statements.push(...(tables.includes(table.name) ? addColumns(db, table) : [createTable(table)]));
    if (!indexes.includes(`${table.name}_by_expiry`)) statements.push(expiryIndex(table));
  }
  statements.push(...indexStatements(db));
  if (storedVersion !== FORMAT_VERSION) {
    statements.push(`INSERT OR REPLACE INTO ${META_TABLE} VALUES ('format_version', '${FORMAT_VERSION}')`);
  }
  return { storedVersion, version: FORMAT_VERSION, statements };
}

async function useWriteAheadLog(db: Database.Database): Promise<void> {
  // Changing the journal mode does not wait for the busy timeout, and another process may be starting too.
  for (let attempt = 1; ; attempt++) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (codeOf(error) !== 'SQLITE_BUSY' || attempt === 200) throw error;
      await sleep(25);
    }
  }
}

/** Brings the file to this release's format. With `dryRun`, it only tells what that would take. */
export async function migrateSqlite(file: string, dryRun: boolean): Promise<MigrationPlan> {
  let connection: Connection | undefined;
  try {
    connection = new Connection(dryRun && !existsSync(file) ? ':memory:' : file, false);
    const { db } = connection;
    const first = db.transaction(plan)(db);
    if (dryRun) return first;
    await useWriteAheadLog(db);
    if (first.statements.length === 0) return first;
    const apply = db.transaction(() => {
      // Planned again under the write lock, since another process may have got there first.
      const locked = plan(db);
      for (const statement of locked.statements) db.exec(statement);
      catchUpIndex(connection as Connection);
      return locked;
    });
    return apply.immediate();
  } catch (error) {
    if (!codeOf(error)?.startsWith('SQLITE_')) throw error;
    throw new SetupError(`Cannot use ${file}: ${messageOf(error)}.`);
  } finally {
    connection?.db.close();
  }
}
