import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { codeOf, SetupError } from '../../model/errors.ts';
import { migrateSqlite } from './migrate.ts';
import { BLOBS_FOLDER, sqliteFile } from './sqlite-store.ts';

const BLOB_PATH = new RegExp(`^${BLOBS_FOLDER}/[0-9a-f]{2}/[0-9a-f]{64}$`);

export function isBlobPath(path: string): boolean {
  return BLOB_PATH.test(path);
}

/** The format of the folder's database. Refuses one that is missing, foreign or newer. */
export async function storedFormat(dataDir: string): Promise<number> {
  const { storedVersion } = await migrateSqlite(sqliteFile(dataDir), true);
  if (storedVersion !== null) return storedVersion;
  throw new SetupError(`There is no Blue Frog database in ${resolve(dataDir)}. Check BLUEFROG_DATA_DIR.`);
}

/** Whether anything has the database open. If not, its log is now folded into its file. */
export function isInUse(dataDir: string): boolean {
  if (!existsSync(sqliteFile(dataDir))) return false;
  const db = new Database(sqliteFile(dataDir), { timeout: 0 });
  try {
    // In WAL mode each connection keeps a shared lock, even while idle.
    db.pragma('locking_mode = EXCLUSIVE');
    db.exec('BEGIN EXCLUSIVE; ROLLBACK');
    return false;
  } catch (error) {
    const code = codeOf(error) ?? '';
    if (code.startsWith('SQLITE_BUSY')) return true;
    // The lock comes before the read that finds the damage.
    if (code === 'SQLITE_NOTADB' || code.startsWith('SQLITE_CORRUPT')) return false;
    throw error;
  } finally {
    db.close();
  }
}

export function refuseInUse(dataDir: string): void {
  if (!isInUse(dataDir)) return;
  throw new SetupError(`A server or command is using ${resolve(dataDir)}. Stop it, and try again.`);
}

export function nullIfGone(error: unknown): null {
  if (codeOf(error) === 'ENOENT') return null;
  throw error;
}

/** Each blob's path within the folder, in order, with a stamp that changes when the blob is rewritten. */
export async function listBlobs(dataDir: string): Promise<Map<string, string>> {
  const blobs = new Map<string, string>();
  const shelves = await readdir(join(dataDir, BLOBS_FOLDER)).catch(nullIfGone);
  for (const shelf of (shelves ?? []).filter((name) => /^[0-9a-f]{2}$/.test(name)).sort()) {
    const names = await readdir(join(dataDir, BLOBS_FOLDER, shelf));
    const paths = names
      .map((name) => `${BLOBS_FOLDER}/${shelf}/${name}`)
      .filter(isBlobPath)
      .sort();
    const stats = await Promise.all(paths.map((path) => stat(join(dataDir, path)).catch(nullIfGone)));
    for (const [index, path] of paths.entries()) {
      const found = stats[index];
      if (found) blobs.set(path, `${found.size} ${found.mtimeMs}`);
    }
  }
  return blobs;
}
