import { createApp } from '../../src/app.ts';
import { createLog } from '../../src/cli/environment.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { CellVersions } from '../../src/datasources/sqlite/cell-versions.ts';
import { encode, type SqlValue } from '../../src/datasources/sqlite/codec.ts';
import { Connection } from '../../src/datasources/sqlite/connection.ts';
import { catchUpIndex } from '../../src/datasources/sqlite/search/indexer.ts';
import { sqliteFile, SqliteStore } from '../../src/datasources/sqlite/sqlite-store.ts';
import type { Store } from '../../src/datasources/store/store.ts';
import { type Cells, placeholders, quoted, valueCells } from '../../src/datasources/store/values.ts';
import { domainsProcessed } from '../../src/datasources/tables/domains-processed.ts';
import { trackedDomains } from '../../src/datasources/tables/profiles.ts';
import { domainSearch } from '../../src/datasources/tables/results.ts';
import { type Table, typeOf } from '../../src/datasources/tables/table.ts';
import { readSettings } from '../../src/model/settings.ts';
import { EXPORTED, type Site, siteMaker, TRACKED_ONE_IN, VERSION } from './corpus.ts';
import { QUESTIONS } from './questions.ts';

const SITES_AT_ONCE = 64;
const CACHE_KB = 400_000;

export interface Loaded {
  /** Of a member who tracks some of the domains. */
  token: string;
  /** For each question, how many of the domains match it. */
  matches: number[];
}

function inserter(connection: Connection, table: Table, columns: string[]): (key: Cells, row: Cells) => void {
  const names = [...table.keyNames, ...columns];
  const width = (connection.db.pragma(`table_info("${table.name}")`) as unknown[]).length;
  const versions = CellVersions.firstWrites(2n ** BigInt(width) - 1n)(VERSION);
  const insert = connection.statement(
    `INSERT INTO "${table.name}" (_live, _versions, ${quoted(names)}) VALUES (1, '${versions}', ${placeholders(names.length)})`,
  );
  // Sites of a kind share their lists.
  const lists = new Map<unknown, SqlValue>();
  const stored = (name: string, value: unknown): SqlValue => {
    if (value === undefined) return null;
    if (Array.isArray(value) && !lists.has(value))
      lists.set(value, encode(typeOf(table, name), valueCells(table, { [name]: value }, false)[name]));
    return Array.isArray(value) ? (lists.get(value) ?? null) : encode(typeOf(table, name), value);
  };
  return (key, row) => void insert.run(names.map((name) => stored(name, key[name] ?? row[name])));
}

/** In one transaction: the store's own batches would each rewrite most pages of the indexes. */
function fillSqlite(file: string, sites: Iterable<Site>): void {
  const connection = new Connection(file, false);
  const { db } = connection;
  db.pragma('journal_mode = MEMORY');
  db.pragma('synchronous = OFF');
  db.pragma(`cache_size = -${CACHE_KB}`);
  const addSearchRow = inserter(connection, domainSearch, Object.keys(domainSearch.columns));
  const addFacts = inserter(connection, domainsProcessed, [...EXPORTED, 'updated']);
  db.transaction(() => {
    for (const { name, cells, key, exported } of sites) {
      addSearchRow({ name }, cells);
      addFacts(key, exported);
    }
    catchUpIndex(connection);
  })();
  db.pragma('journal_mode = WAL');
  db.close();
}

/** Cassandra merges each set by a statement of its own, so a patch for each row is several times quicker. */
async function fillCassandra(store: Store, sites: IterableIterator<Site>): Promise<void> {
  const options = { version: VERSION };
  const write = async (): Promise<void> => {
    for (const { name, cells, key, exported } of sites)
      await Promise.all([
        store.patch(domainSearch, { name }, cells, options),
        store.patch(domainsProcessed, key, exported, options),
      ]);
  };
  await Promise.all(Array.from({ length: SITES_AT_ONCE }, write));
}

/** Fills an empty store. */
export async function load(environment: Record<string, string>, size: number): Promise<Loaded> {
  const settings = readSettings(environment);
  const app = await createApp(settings, await createLog(settings));
  const { store, core } = app;
  const matches = QUESTIONS.map(() => 0);
  let token: string;
  let sites: IterableIterator<Site>;
  try {
    const siteAt = await siteMaker(app, settings);
    const { id: uid } = await core.accounts.create(FIRST_ADMIN, { email: 'analyst@agency.test' });
    ({ token } = await core.keys.create(FIRST_ADMIN, { name: 'Analyst', userId: uid }));
    const tracked = Array.from({ length: Math.ceil(size / TRACKED_ONE_IN) }, (_, at) => ({
      key: { uid, name: siteAt(at * TRACKED_ONE_IN).name },
      values: {},
      version: VERSION,
    }));
    await store.mergeMany(trackedDomains, tracked);
    sites = (function* () {
      for (let index = 0; index < size; index++) {
        const site = siteAt(index);
        for (const [at, question] of QUESTIONS.entries()) if (question.holds(site)) (matches[at] as number)++;
        yield site;
      }
    })();
    if (!(store instanceof SqliteStore)) await fillCassandra(store, sites);
  } finally {
    await app.close();
  }
  if (store instanceof SqliteStore) fillSqlite(sqliteFile(environment.BLUEFROG_DATA_DIR as string), sites);
  return { token, matches };
}
