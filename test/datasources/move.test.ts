import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { App } from '../../src/app.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { saveCopyMark } from '../../src/datasources/cassandra/copy-mark.ts';
import { Session } from '../../src/datasources/cassandra/session.ts';
import { copyToCassandra } from '../../src/datasources/move/copy-to-cassandra.ts';
import { openStore } from '../../src/datasources/open-store.ts';
import { getRow, updateRow } from '../../src/datasources/store/rows.ts';
import type { Store } from '../../src/datasources/store/store.ts';
import { domains } from '../../src/datasources/tables/discovery.ts';
import { domainsProcessed } from '../../src/datasources/tables/domains-processed.ts';
import { auditFigures } from '../../src/datasources/tables/history.ts';
import { TABLES } from '../../src/datasources/tables/index.ts';
import { secrets } from '../../src/datasources/tables/secrets.ts';
import { readSettings } from '../../src/model/settings.ts';
import { page } from '../../testnet/handlers.ts';
import { Api } from '../support/api.ts';
import { bluefrog } from '../support/command.ts';
import { AUDITS, stopAt, storeIn, unwatched } from '../support/data-folders.ts';
import { samplesOf } from '../support/sample-values.ts';
import { freshStore, onCassandra } from '../support/stores.ts';
import { NO_BROWSER, World } from '../support/world.ts';

function bySql(dataDir: string, sql: string) {
  new Database(join(dataDir, 'bluefrog.db')).exec(sql).close();
}

// One story: each test goes on from the last, since keyspaces are costly to empty.
onCassandra('the copy from SQLite', () => {
  const world = new World();
  const large = randomBytes(600_000);
  const keyOf = (domain: string) => ({ domain, tld: 'test' });
  let target: Record<string, string>;
  let session: Session;
  let token: string;
  let moved: App;
  let title = 'Before';

  const folder = () => world.environment.BLUEFROG_DATA_DIR;
  const settings = () => readSettings({ ...world.environment, ...target });
  const copy = (options = {}) => copyToCassandra(settings(), { ...unwatched, restart: false, ...options });

  async function allRows(store: Store, table) {
    const rows = new Map();
    let cursor = null;
    do {
      const found = await store.scan(table, { limit: 1000, cursor });
      for (const row of found.rows) rows.set(JSON.stringify(table.keyNames.map((name) => row[name])), row);
      cursor = found.cursor;
    } while (cursor);
    return rows;
  }

  beforeAll(async () => {
    target = freshStore('cassandra');
    await world.start('sqlite', NO_BROWSER);
    session = await Session.connect(settings().cassandra);
    world.net.add({ name: 'cafe.test', handler: (...exchange) => page(title, 'Cake')(...exchange) });
    await world.scan('cafe.test', 'site');
    const { core, store } = world.app;
    ({ token } = await core.keys.create(FIRST_ADMIN, { name: 'Moving' }));

    for (const table of TABLES) {
      const types = Object.fromEntries(Object.keys(table.columns).map((name) => [name, table.types[name]]));
      const key = samplesOf({ ...table.partitionKey, ...table.clusteringKey });
      if ('revision' in types) await store.compareAndSet(table, key, null, samplesOf(types));
      else await store.patch(table, key, samplesOf(types), { version: 10 });
    }
    const audits = Array.from({ length: 210 }, (_, id) => ({ ...AUDITS, at: new Date(id) }));
    await store.mergeMany(
      auditFigures,
      audits.map((key) => ({ key, values: {}, version: 10 })),
    );
    await store.patch(
      domainsProcessed,
      keyOf('cells'),
      { title: 'Old', description: 'Old' },
      { version: 10 },
    );
    await store.patch(
      domainsProcessed,
      keyOf('cells'),
      { description: 'New', h1_count: null },
      { version: 30 },
    );
    await store.delete(domainsProcessed, keyOf('deleted'), 30);
    await store.patch(
      domainsProcessed,
      keyOf('brief'),
      { title: 'Brief' },
      { version: 10, ttlSeconds: 5000 },
    );
    await store.patch(
      domainsProcessed,
      keyOf('expired'),
      { title: 'Gone' },
      { version: 10, ttlSeconds: 5000 },
    );
    await store.compareAndSet(secrets, { name: 'brief' }, null, { revision: 'a', secret: 'one' }, 5000);
    await store.compareAndSet(secrets, { name: 'kept' }, null, { revision: 'a', secret: 'one' });
    await store.blobs.put('large', large);
    await store.blobs.put('empty', new Uint8Array());
    bySql(folder(), "UPDATE domains_processed SET _expires = 1 WHERE domain = 'expired'");
  });

  afterAll(async () => {
    await moved?.close();
    await world.net.close();
    // The next suite takes these keyspaces over, even if this one failed half-way.
    await saveCopyMark(session, null).finally(() => session.close());
  });

  test('refuses a folder that is in use', async () => {
    await expect(copy().finally(() => world.app.close())).rejects.toThrow('is using');
  });

  test('says that the source changed, during a run and at the next, and no server opens half a copy', async () => {
    const progress = (note: string) =>
      /Copying audit_snapshots/.test(note) &&
      bySql(
        folder(),
        "DELETE FROM audit_figures WHERE at = 0; INSERT INTO domains (domain, status) VALUES ('sql.test', 5)",
      );
    await expect(copy({ progress })).rejects.toThrow(/has changed.*--restart/);
    await expect(copy()).rejects.toThrow(/has changed.*--restart/);
    await expect(openStore(settings())).rejects.toThrow('unfinished copy');
  });

  test('goes on where it stopped, and finds what differs', async () => {
    await expect(copy({ restart: true, ...stopAt(/Copying audit_figures, page 2/) })).rejects.toThrow(
      'Stopped',
    );
    const notes: string[] = [];
    const { stop, progress } = stopAt(/Verifying/);
    await expect(copy({ stop, progress: (note) => notes.push(note) && progress(note) })).rejects.toThrow(
      'Stopped',
    );
    expect(notes.filter((note) => note.startsWith('Copying')).slice(0, 2)).toEqual([
      'Copying audit_figures, page 1',
      expect.not.stringContaining('audit_figures'),
    ]);

    const setSecret = (secret: string) =>
      session.run(`UPDATE ${session.nameOf(secrets)} SET secret = ? WHERE name = 'brief'`, [secret]);
    await setSecret('spoilt');
    await expect(copy()).rejects.toThrow('wrong at secrets ["brief"]: secret differs');
    await setSecret('one');
    const { code, stdout } = await bluefrog(['copy-to-cassandra', '--json'], {
      ...world.environment,
      ...target,
    });
    expect(code).toBe(0);

    moved = await world.openApp(target);
    const original = await storeIn(folder());
    onTestFinished(() => original.close());
    let rows = 0;
    for (const table of TABLES) {
      const expected = await allRows(original, table);
      expect(await allRows(moved.store, table), table.name).toEqual(expected);
      rows += expected.size;
    }
    expect(JSON.parse(stdout)).toEqual({ rows, blobs: 2, wasResumed: true });
    expect(large.equals((await moved.store.blobs.get('large'))!)).toBe(true);
    expect(await moved.store.blobs.get('empty')).toHaveLength(0);
  });

  test('leaves keyspaces with data alone, even when told to restart', async () => {
    await expect(copy({ restart: true })).rejects.toThrow('holds data already');
    expect(await getRow(moved.store, secrets, { name: 'kept' })).not.toBeNull();
  });

  test('each cell, cleared cell and deletion keeps its version', async () => {
    const { store } = moved;
    const late = { title: 'Late', description: 'Late', h1_count: 5 };
    for (const name of ['cells', 'deleted'])
      await store.patch(domainsProcessed, keyOf(name), late, { version: 20 });
    expect(
      await store.getMany(
        domainsProcessed,
        [keyOf('cells'), keyOf('deleted')],
        ['title', 'description', 'h1_count'],
      ),
    ).toEqual([{ title: 'Late', description: 'New', h1_count: null }, null]);
    await store.patch(domains, { domain: 'sql.test' }, { status: 0 }, { version: 1 });
    expect(await getRow(store, domains, { domain: 'sql.test' }, ['status'])).toEqual({ status: 0 });
  });

  test('rows keep their expiry, and compare-and-set goes on from the copied revision', async () => {
    const ttls = await Promise.all([
      session.all(
        `SELECT TTL(title) AS t FROM ${session.nameOf(domainsProcessed)} WHERE domain = 'brief' AND tld = 'test'`,
      ),
      session.all(`SELECT TTL(revision) AS t FROM ${session.nameOf(secrets)} WHERE name = 'brief'`),
    ]);
    for (const [{ t }] of ttls) expect(t).toSatisfy((seconds) => seconds > 3000 && seconds <= 5001);

    const key = { name: 'kept' };
    expect(await moved.store.compareAndSet(secrets, key, null, { revision: 'b' })).toBe(false);
    await updateRow(moved.store, secrets, key, (row) => ({ secret: `${row!.secret}, two` }));
    expect(await getRow(moved.store, secrets, key, ['secret'])).toEqual({ secret: 'one, two' });
    await session.run(
      `DELETE revision, secret FROM ${session.nameOf(secrets)} WHERE name = 'kept' IF EXISTS`,
    );
    expect(await getRow(moved.store, secrets, key)).toBeNull();
  });

  test('an old key searches, and a new scan replaces the old facts', async () => {
    const api = new Api(await moved.listen(), token);
    const read = async () =>
      (
        await api.post(
          '{ domains(filter: { status: [UP], tld: ["test"] }) { nodes { name site { title } } } }',
        )
      ).data;
    expect(await read()).toEqual({ domains: { nodes: [{ name: 'cafe.test', site: { title: 'Before' } }] } });
    title = 'After';
    world.app = moved;
    await world.scan('cafe.test', 'site');
    expect(await read()).toEqual({ domains: { nodes: [{ name: 'cafe.test', site: { title: 'After' } }] } });
  });
});
