import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, SetupError } from '../../model/errors.ts';
import { isBlobPath } from '../sqlite/data-folder.ts';
import { DATABASE_FILE } from '../sqlite/sqlite-store.ts';
import { refuseNewerFormat } from '../store/format.ts';

const MANIFEST = 'backup.json';
// In the form that `sha256sum --check` reads.
const CHECKSUMS = 'SHA256SUMS';

export interface BackupSummary {
  format: number;
  takenAt: string;
  blobs: number;
}

interface Manifest extends BackupSummary {
  checksumsSha256: string;
}

/** From each file's path within the backup to its SHA-256. */
export type Checksums = Map<string, string>;

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function damaged(folder: string, cause: string): SetupError {
  return new SetupError(`The backup ${folder} is damaged: ${cause}. Nothing was changed.`);
}

/** Call it last: the manifest is what marks a backup as whole. */
export async function writeManifest(folder: string, summary: BackupSummary, files: Checksums): Promise<void> {
  const checksums = [...files].map(([path, hash]) => `${hash}  ${path}\n`).join('');
  const manifest: Manifest = { ...summary, checksumsSha256: sha256(checksums) };
  await writeFile(join(folder, CHECKSUMS), checksums, { flush: true });
  await writeFile(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });
}

async function readPart(folder: string, name: string): Promise<string> {
  try {
    return await readFile(join(folder, name), 'utf8');
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
    throw new SetupError(`${folder} is not a whole backup: it has no ${name}. Nothing was changed.`);
  }
}

function parseManifest(folder: string, text: string): Manifest {
  try {
    const manifest = JSON.parse(text) as Manifest;
    if (Number.isInteger(manifest.format) && !Number.isNaN(Date.parse(manifest.takenAt))) return manifest;
  } catch {
    // Refused below, like any other manifest that is not ours.
  }
  throw damaged(folder, `${MANIFEST} cannot be understood`);
}

export async function readManifest(folder: string): Promise<{ summary: BackupSummary; files: Checksums }> {
  const { format, takenAt, checksumsSha256 } = parseManifest(folder, await readPart(folder, MANIFEST));
  refuseNewerFormat(`The backup ${folder}`, format);
  const checksums = await readPart(folder, CHECKSUMS);
  if (sha256(checksums) !== checksumsSha256) throw damaged(folder, `${CHECKSUMS} has changed`);

  const files: Checksums = new Map();
  for (const line of checksums.trimEnd().split('\n')) {
    const [hash = '', path = ''] = line.split('  ');
    if (path !== DATABASE_FILE && !isBlobPath(path))
      throw damaged(folder, 'it lists a file that no backup holds');
    files.set(path, hash);
  }
  if (!files.has(DATABASE_FILE)) throw damaged(folder, 'it lists no database');
  return { summary: { format, takenAt: new Date(takenAt).toISOString(), blobs: files.size - 1 }, files };
}
