import { createHash, randomBytes } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { backUp, checkBackup, restore } from '../../src/datasources/backup/index.ts';
import { blobDigest } from '../../src/datasources/store/blob-digest.ts';
import { rowsOf } from '../../src/datasources/store/rows.ts';
import type { Store } from '../../src/datasources/store/store.ts';
import { auditFigures } from '../../src/datasources/tables/history.ts';
import { FORMAT_VERSION } from '../../src/datasources/tables/index.ts';
import { bluefrog } from '../support/command.ts';
import { AUDITS, stopAt, storeIn, unwatched } from '../support/data-folders.ts';
import { scratchFolder } from '../support/stores.ts';

const newPath = () => join(scratchFolder(), 'new');

async function addAudit(store: Store, id: number) {
  await store.blobs.put(`file-${id}`, Buffer.from(`picture ${id}`));
  await store.patch(auditFigures, { ...AUDITS, at: new Date(id) }, { files: [`file-${id}`] }, { version: 1 });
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
