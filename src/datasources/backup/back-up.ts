import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { SetupError } from '../../model/errors.ts';
import { Connection } from '../sqlite/connection.ts';
import { listBlobs, nullIfGone, storedFormat } from '../sqlite/data-folder.ts';
import { DATABASE_FILE, sqliteFile } from '../sqlite/sqlite-store.ts';
import { copyHashed, explained, forEachFew, sha256Of, type Supervision, syncFolders } from './files.ts';
import { type BackupSummary, type Checksums, writeManifest } from './manifest.ts';

const PAGES_AT_ONCE = 4096;

/** Keeps a copy of the blobs in step with a folder that a server is changing. */
class BlobMirror {
  readonly checksums: Checksums = new Map();
  readonly #stamps = new Map<string, string>();
  readonly #from: string;
  readonly #to: string;
  readonly #supervision: Supervision;

  constructor(from: string, to: string, supervision: Supervision) {
    this.#from = from;
    this.#to = to;
    this.#supervision = supervision;
  }

  /** Copies what is new or rewritten, and tells which of its copies have no original any more. */
  async catchUp(): Promise<string[]> {
    const { stop, progress } = this.#supervision;
    const blobs = await listBlobs(this.#from);
    await forEachFew(blobs, async ([path, stamp]) => {
      if (this.#stamps.get(path) === stamp) return;
      const hash = await copyHashed(join(this.#from, path), join(this.#to, path), stop).catch(nullIfGone);
      if (hash === null) return;
      this.checksums.set(path, hash);
      this.#stamps.set(path, stamp);
      progress(`Copied ${this.checksums.size} of ${blobs.size} blobs`);
    });
    return [...this.checksums.keys()].filter((path) => !blobs.has(path));
  }

  async drop(paths: string[]): Promise<void> {
    await forEachFew(paths, async (path) => {
      await rm(join(this.#to, path));
      this.checksums.delete(path);
      this.#stamps.delete(path);
    });
  }
}

/** Makes the copy one plain file, and refuses a source whose damage would otherwise show only at the restore. */
function sealDatabase(file: string, dataDir: string): void {
  const db = new Database(file);
  try {
    db.pragma('journal_mode = DELETE');
    const verdict = db.pragma('quick_check(1)', { simple: true }) as string;
    if (verdict === 'ok') return;
    throw new SetupError(
      `${sqliteFile(dataDir)} is damaged (${verdict.replace(/\s+/g, ' ')}). No backup was made.`,
    );
  } finally {
    db.close();
  }
}

async function fill(
  draft: string,
  dataDir: string,
  format: number,
  supervision: Supervision,
): Promise<BackupSummary> {
  const { stop, progress } = supervision;
  const mirror = new BlobMirror(dataDir, draft, supervision);
  // Blobs are copied before the snapshot, for those deleted soon after it, and again for those written just before.
  await mirror.catchUp();
  await mirror.drop(await mirror.catchUp());

  const { db } = new Connection(sqliteFile(dataDir), false);
  const takenAt = new Date().toISOString();
  try {
    // Without this open read, each write of the server's would make SQLite start the copy again.
    db.exec('BEGIN; SELECT count(*) FROM sqlite_schema');
    await mirror.catchUp();
    // By pages, since VACUUM INTO may change the rowids that the search index holds.
    await db.backup(sqliteFile(draft), {
      progress({ totalPages, remainingPages }) {
        stop.throwIfAborted();
        progress(`Copied ${Math.floor(100 - (100 * remainingPages) / totalPages)}% of the database`);
        return PAGES_AT_ONCE;
      },
    });
  } finally {
    db.close();
  }

  progress('Checking the copy');
  sealDatabase(sqliteFile(draft), dataDir);
  const summary = { format, takenAt, blobs: mirror.checksums.size };
  const files = mirror.checksums.set(DATABASE_FILE, await sha256Of(sqliteFile(draft), stop));
  await syncFolders(draft, files.keys());
  await writeManifest(draft, summary, files);
  await syncFolders(draft);
  return summary;
}

/** Backs up a data folder, which a server may be using. `destination` appears only once it is whole. */
export async function backUp(
  dataDir: string,
  destination: string,
  supervision: Supervision,
): Promise<BackupSummary> {
  const folder = resolve(destination);
  if (existsSync(folder)) throw new SetupError(`${folder} exists already. Name a new folder for the backup.`);
  const format = await storedFormat(dataDir);
  let draft: string | undefined;
  try {
    await mkdir(dirname(folder), { recursive: true });
    // Only its owner can enter it: the database holds signing keys.
    draft = await mkdtemp(`${folder}.partial-`);
    const summary = await fill(draft, dataDir, format, supervision);
    await rename(draft, folder);
    await syncFolders(dirname(folder));
    return summary;
  } catch (error) {
    if (draft) await rm(draft, { recursive: true, force: true });
    if (supervision.stop.aborted) throw new SetupError('Stopped. No backup was made.');
    throw explained(error, `Cannot back up to ${folder}`);
  }
}
