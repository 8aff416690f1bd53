import { createHash, randomBytes } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { App } from '../../src/app.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { backUp, checkBackup, restore } from '../../src/datasources/backup/index.ts';
import { saveCopyMark } from '../../src/datasources/cassandra/copy-mark.ts';
import { Session } from '../../src/datasources/cassandra/session.ts';
import { copyToCassandra } from '../../src/datasources/move/copy-to-cassandra.ts';
import { openStore } from '../../src/datasources/open-store.ts';
import { blobDigest } from '../../src/datasources/store/blob-digest.ts';
import { getRow, rowsOf, updateRow } from '../../src/datasources/store/rows.ts';
import type { Store } from '../../src/datasources/store/store.ts';
import { domains } from '../../src/datasources/tables/discovery.ts';
import { domainsProcessed } from '../../src/datasources/tables/domains-processed.ts';
import { auditFigures } from '../../src/datasources/tables/history.ts';
import { FORMAT_VERSION, TABLES } from '../../src/datasources/tables/index.ts';
import { secrets } from '../../src/datasources/tables/secrets.ts';
import { readSettings } from '../../src/model/settings.ts';
import { page } from '../../testnet/handlers.ts';
import { Api } from '../support/api.ts';
import { bluefrog } from '../support/command.ts';
import { samplesOf } from '../support/sample-values.ts';
import { freshStore, onCassandra, scratchFolder } from '../support/stores.ts';
import { NO_BROWSER, World } from '../support/world.ts';

const unwatched = { stop: new AbortController().signal, progress: () => {} };
const newPath = () => join(scratchFolder(), 'new');
const AUDITS = { target: 'cafe.test', scanner: 'screenshot', year: 2000 };

/** Supervision that stops the work at the first note to match. */
function stopAt(pattern: RegExp) {
  const controller = new AbortController();
  return { stop: controller.signal, progress: (note) => pattern.test(note) && controller.abort() };
}

async function storeIn(dataDir: string) {
  return openStore(readSettings({ BLUEFROG_DATA_DIR: dataDir }));
}

async function addAudit(store: Store, id: number) {
  await store.blobs.put(`file-${id}`, Buffer.from(`picture ${id}`));
  await store.patch(auditFigures, { ...AUDITS, at: new Date(id) }, { files: [`file-${id}`] }, { version: 1 });
}

function bySql(dataDir: string, sql: string) {
  new Database(join(dataDir, 'bluefrog.db')).exec(sql).close();
}

describe('backup and restore', () => {
  let source: string;
  let backup: string;
  let running: Store;
  beforeAll(async () => {
    [source, backup] = [newPath(), newPath()];
    running = await storeIn(source);
    await Promise.all([1, 2, 3].map((id) => addAudit(running, id)));
    await backUp(source, backup, unwatched);
  });
  afterAll(() => running.close());

  const restoreInto = (folder: string, replace = false, from = backup) =>
    restore(from, folder, { ...unwatched, replace });

  async function auditsIn(folder: string) {
    const store = await storeIn(folder);
    try {
      return await Array.fromAsync(rowsOf(store, auditFigures, AUDITS), async ({ at, files }) => {
        expect(String(await store.blobs.get(files[0]))).toBe(`picture ${+at}`);
        return +at;
      });
    } finally {
      await store.close();
    }
  }

  test('a store that keeps changing is backed up as of one moment, with the blobs of that moment', async () => {
    const [busy, copy, restored] = [newPath(), newPath(), newPath()];
    const store = await storeIn(busy);
    onTestFinished(() => store.close());
    await Promise.all(Array.from({ length: 30 }, (_, id) => addAudit(store, id)));
    let [next, isDone] = [30, false];
    const writing = (async () => {
      for (; !isDone; next++) {
        await addAudit(store, next);
        if (next >= 60) continue;
        await store.delete(auditFigures, { ...AUDITS, at: new Date(next - 30) }, 2);
        await store.blobs.delete(`file-${next - 30}`);
      }
    })();
    await expect.poll(() => next, { interval: 1 }).toBeGreaterThan(30);
    const acknowledged = next - 1;
    await backUp(busy, copy, unwatched).finally(() => (isDone = true));
    await writing;

    await restoreInto(restored, false, copy);
    const ids = await auditsIn(restored);
    expect(ids.at(-1)).toBeGreaterThanOrEqual(acknowledged);
    expect(ids).toEqual(ids.map((_, index) => ids[0] + index));
    expect(ids).not.toContain(0);
  });

  test('a backup has its name only once it is whole, and a stopped one leaves nothing', async () => {
    const parent = scratchFolder();
    const killed = newPath();
    const { stop, progress } = stopAt(/Checking/);
    const watch = (note: string) => {
      if (/Checking/.test(note)) {
        expect(readdirSync(parent)).toEqual([expect.stringMatching(/^nightly\.partial-/)]);
        cpSync(join(parent, readdirSync(parent)[0]), killed, { recursive: true });
      }
      progress(note);
    };
    await expect(backUp(source, join(parent, 'nightly'), { stop, progress: watch })).rejects.toThrow(
      'Stopped',
    );
    expect(readdirSync(parent)).toEqual([]);
    expect(readdirSync(killed)).toContain('bluefrog.db');
    await expect(restoreInto(newPath(), false, killed)).rejects.toThrow('is not a whole backup');
    expect(statSync(backup).mode & 0o777).toBe(0o700);
  });

  test('a backup needs a database, a sound one, and a new folder', async () => {
    await expect(backUp(source, backup, unwatched)).rejects.toThrow('exists already');
    await expect(backUp(newPath(), newPath(), unwatched)).rejects.toThrow('no Blue Frog database');
    await expect(backUp(source, join(backup, 'backup.json/x'), unwatched)).rejects.toThrow(
      'Cannot back up to',
    );

    const [broken, copy] = [newPath(), newPath()];
    await restoreInto(broken);
    const db = new Database(join(broken, 'bluefrog.db'));
    const root = db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'audit_figures'").pluck().get();
    const size = db.pragma('page_size', { simple: true });
    db.close();
    writeFileSync(db.name, readFileSync(db.name).fill(255, (root - 1) * size, root * size));
    await expect(backUp(broken, copy, unwatched)).rejects.toThrow(/damaged|malformed/);
    expect(existsSync(copy)).toBe(false);
  });

  const blob = `blobs/${blobDigest('file-2').slice(0, 2)}/${blobDigest('file-2')}`;
  const edit = (path: string, change: (text: string) => string) =>
    writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');
  const editManifest = (folder: string, fields: object) =>
    edit(join(folder, 'backup.json'), (text) => JSON.stringify({ ...JSON.parse(text), ...fields }));

  test.each<[string, (folder: string) => void]>([
    ['bluefrog.db does not match', (at) => edit(join(at, 'bluefrog.db'), (text) => text.slice(0, -4096))],
    [`${blob} does not match`, (at) => edit(join(at, blob), (text) => text.toUpperCase())],
    [`${blob} is missing`, (at) => rmSync(join(at, blob))],
    ['SHA256SUMS has changed', (at) => edit(join(at, 'SHA256SUMS'), (text) => text.replace(/.*\n/, ''))],
    ['cannot be understood', (at) => writeFileSync(join(at, 'backup.json'), 'null')],
    ['newer than this release', (at) => editManifest(at, { format: FORMAT_VERSION + 1 })],
    [
      'a file that no backup holds',
      (at) => {
        const sums = `${'0'.repeat(64)}  ../outside\n`;
        writeFileSync(join(at, 'SHA256SUMS'), sums);
        editManifest(at, { checksumsSha256: createHash('sha256').update(sums).digest('hex') });
      },
    ],
  ])('a bad backup is refused, and the data stays: %s', async (message, spoil) => {
    const [bad, folder] = [newPath(), scratchFolder()];
    cpSync(backup, bad, { recursive: true });
    spoil(bad);
    writeFileSync(join(folder, 'bluefrog.db'), 'precious');
    await expect(checkBackup(bad, unwatched)).rejects.toThrow(message);
    await expect(restoreInto(folder, true, bad)).rejects.toThrow(message);
    expect(readdirSync(folder)).toEqual(['bluefrog.db']);
    expect(readFileSync(join(folder, 'bluefrog.db'), 'utf8')).toBe('precious');
  });

  test('data is replaced only when asked, and is then set aside, log and all', async () => {
    // As a crash leaves it: the last writes are in the log only.
    const crashed = newPath();
    await addAudit(running, 4);
    cpSync(source, crashed, { recursive: true });
    await expect(restoreInto(crashed)).rejects.toThrow('--replace');
    const { setAside } = await restoreInto(crashed, true);
    expect(await auditsIn(crashed)).toEqual([1, 2, 3]);
    expect(await auditsIn(setAside!)).toEqual([1, 2, 3, 4]);

    writeFileSync(join(crashed, 'bluefrog.db'), randomBytes(8192));
    await restoreInto(crashed, true);
    expect(await auditsIn(crashed)).toEqual([1, 2, 3]);
  });

  test('the commands back up a folder that another process is using, but will not restore into it', async () => {
    const [used, copy, restored] = [newPath(), newPath(), newPath()];
    const store = await storeIn(used);
    onTestFinished(() => store.close());
    await addAudit(store, 7);
    const made = await bluefrog(['backup', copy, '--json'], { BLUEFROG_DATA_DIR: used });
    expect(JSON.parse(made.stdout)).toMatchObject({ format: FORMAT_VERSION, blobs: 1 });

    const refused = await bluefrog(['restore', copy, '--replace'], { BLUEFROG_DATA_DIR: used });
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^bluefrog: A server .* is using.*\n$/),
    });
    expect((await bluefrog(['restore', copy], { BLUEFROG_DATA_DIR: restored })).stdout).toMatch(
      /^Restored .* 1 blob,/,
    );
    expect(await auditsIn(restored)).toEqual([7]);
  });
});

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
