import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { SetupError } from '../../model/errors.ts';
import { refuseInUse } from '../sqlite/data-folder.ts';
import { BLOBS_FOLDER, DATABASE_FILE } from '../sqlite/sqlite-store.ts';
import { copyHashed, explained, forEachFew, sha256Of, type Supervision, syncFolders } from './files.ts';
import { type BackupSummary, type Checksums, damaged, readManifest } from './manifest.ts';

// An old log must go too: SQLite would replay it into the restored database.
const DATA = [DATABASE_FILE, ...['-wal', '-shm', '-journal'].map((end) => DATABASE_FILE + end), BLOBS_FOLDER];

export interface Restored extends BackupSummary {
  /** The folder that now holds the data that was replaced. */
  setAside: string | null;
}

async function checkFiles(
  backup: string,
  files: Checksums,
  { progress }: Supervision,
  hashOf: (path: string) => Promise<string>,
): Promise<void> {
  let done = 0;
  await forEachFew(files, async ([path, hash]) => {
    if (!existsSync(join(backup, path))) throw damaged(backup, `${path} is missing`);
    if ((await hashOf(path)) !== hash) throw damaged(backup, `${path} does not match its checksum`);
    progress(`Checked ${++done} of ${files.size} files`);
  });
}

export async function checkBackup(backup: string, supervision: Supervision): Promise<BackupSummary> {
  const { stop } = supervision;
  try {
    const { summary, files } = await readManifest(backup);
    await checkFiles(backup, files, supervision, (path) => sha256Of(join(backup, path), stop));
    return summary;
  } catch (error) {
    if (stop.aborted) throw new SetupError('Stopped before the whole backup was checked.');
    throw explained(error, `Cannot read ${backup}`);
  }
}

/** What a restore would displace, if it may. */
function displaced(dataDir: string, replace: boolean): string[] {
  refuseInUse(dataDir);
  const present = DATA.filter((name) => existsSync(join(dataDir, name)));
  if (replace || present.length === 0) return present;
  throw new SetupError(
    `${dataDir} holds data already, and was left untouched. Add --replace to set that data aside, or set BLUEFROG_DATA_DIR to another folder.`,
  );
}

// Synchronous, to leave a starting server the least time to come between the check and the last rename.
function swapIn(dataDir: string, draft: string, replace: boolean): string | null {
  const old = displaced(dataDir, replace);
  const aside = join(dataDir, `replaced-${new Date().toISOString().replaceAll(':', '')}`);
  if (old.length > 0) mkdirSync(aside, { mode: 0o700 });
  for (const name of old) renameSync(join(dataDir, name), join(aside, name));
  for (const name of [BLOBS_FOLDER, DATABASE_FILE]) renameSync(join(draft, name), join(dataDir, name));
  return old.length > 0 ? aside : null;
}

/** Copies and checks the whole backup beside the data before it touches any of that. */
export async function restore(
  backup: string,
  folder: string,
  { replace, ...supervision }: Supervision & { replace: boolean },
): Promise<Restored> {
  const dataDir = resolve(folder);
  if (resolve(backup) === dataDir)
    throw new SetupError('BLUEFROG_DATA_DIR is the backup itself. Set it to another folder.');
  try {
    const { summary, files } = await readManifest(backup);
    displaced(dataDir, replace);
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    const draft = await mkdtemp(join(dataDir, 'restoring-'));
    try {
      await mkdir(join(draft, BLOBS_FOLDER));
      await checkFiles(backup, files, supervision, (path) =>
        copyHashed(join(backup, path), join(draft, path), supervision.stop),
      );
      await syncFolders(draft, files.keys());
      const setAside = swapIn(dataDir, draft, replace);
      await syncFolders(dataDir);
      return { ...summary, setAside };
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  } catch (error) {
    if (error === supervision.stop.reason) throw new SetupError('Stopped. Nothing was changed.');
    throw explained(error, `Cannot restore into ${dataDir}`);
  }
}
