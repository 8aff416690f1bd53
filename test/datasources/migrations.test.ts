import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { Session } from '../../src/datasources/cassandra/session.ts';
import { migrateStore, openStore } from '../../src/datasources/open-store.ts';
import { getRow } from '../../src/datasources/store/rows.ts';
import { FORMAT_VERSION } from '../../src/datasources/tables/index.ts';
import { userProfiles } from '../../src/datasources/tables/profiles.ts';
import { readSettings } from '../../src/model/settings.ts';
import { freshStore, onBothStores, unmadeStore } from '../support/stores.ts';

onBothStores('migrations', (kind) => {
  /** A new store, with a way to run statements on it behind Blue Frog's back. */
  async function setUp() {
    const settings = readSettings(unmadeStore(kind));
    if (kind === 'sqlite') {
      const db = new Database(join(settings.dataDir, 'bluefrog.db'));
      onTestFinished(() => void db.close());
      const tables = async () =>
        db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
      return { settings, tables, run: async (sql) => db.exec(sql.replace('@.', '')) };
    }
    const session = await Session.connect(settings.cassandra);
    onTestFinished(() => session.close());
    const keyspace = session.keyspace('profiles');
    const run = (cql) => session.runOnce(cql.replace('@', keyspace), [], { prepare: false });
    await run("CREATE KEYSPACE @ WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    const tables = async () => {
      const rows = await session.all('SELECT keyspace_name, table_name FROM system_schema.tables');
      return rows
        .filter((row) => row.keyspace_name.startsWith(settings.cassandra.keyspacePrefix))
        .map((row) => row.table_name);
    };
    return { settings, tables, run };
  }

  test('add what is missing and keep the data, then refuse a newer format untouched', async () => {
    const { settings, run, tables } = await setUp();
    expect(await migrateStore(settings, { dryRun: true })).toMatchObject({ storedVersion: null });
    expect(await tables()).toEqual([]);

    const older = await openStore(settings);
    await older.patch(userProfiles, { uid: 'u' }, { first_name: 'Kept' }, { version: 10 });
    await older.close();
    await run('ALTER TABLE @.user_profiles DROP tests');
    await run('DROP TABLE @.billing_info');
    expect((await migrateStore(settings, { dryRun: true })).statements).toHaveLength(
      kind === 'sqlite' ? 3 : 2,
    );

    const store = await openStore(settings);
    await store.patch(
      userProfiles,
      { uid: 'u' },
      { tests: { a: 'b' } },
      { version: Date.now() * 1000 + 1e6 },
    );
    expect(await getRow(store, userProfiles, { uid: 'u' })).toMatchObject({
      first_name: 'Kept',
      tests: { a: 'b' },
    });
    await store.close();
    expect(await migrateStore(settings, { dryRun: false })).toEqual({
      storedVersion: FORMAT_VERSION,
      version: FORMAT_VERSION,
      statements: [],
    });

    await run("UPDATE @.bluefrog_meta SET value = '999' WHERE name = 'format_version'");
    await run('DROP TABLE @.billing_info');
    await expect(openStore(settings)).rejects.toThrow('has data format 999, newer than');
    expect(await tables()).not.toContain('billing_info');
  });

  test('refuse tables that we did not create, untouched', async () => {
    const { settings, run, tables } = await setUp();
    await run('CREATE TABLE @.user_profiles (uid text PRIMARY KEY)');
    await expect(openStore(settings)).rejects.toThrow('tables that Blue Frog did not create (user_profiles)');
    expect(await tables()).toEqual(['user_profiles']);
  });
});

test('a file that is not a database is named, and left as it is', async () => {
  const settings = readSettings(freshStore());
  const file = join(settings.dataDir, 'bluefrog.db');
  writeFileSync(file, 'Not a database. '.repeat(100));
  await expect(openStore(settings)).rejects.toThrow(`Cannot use ${file}: file is not a database`);
  expect(readFileSync(file, 'utf8')).toBe('Not a database. '.repeat(100));
});
