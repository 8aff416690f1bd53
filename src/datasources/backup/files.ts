import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, messageOf, SetupError } from '../../model/errors.ts';

const FILES_AT_ONCE = 8;
const CHUNK_BYTES = 256 * 1024;

/** What a long task needs from the command that runs it. */
export interface Supervision {
  stop: AbortSignal;
  progress: (note: string) => void;
}

export async function sha256Of(path: string, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    signal.throwIfAborted();
    hash.update(chunk as Buffer);
  }
  return hash.digest('hex');
}

/** Copies a file through to the disk, and gives the SHA-256 of what it wrote. */
export async function copyHashed(from: string, to: string, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const hash = createHash('sha256');
  // Opened first, so that a source that has gone leaves an earlier copy alone.
  const source = await open(from, 'r');
  let target: FileHandle | undefined;
  try {
    await mkdir(dirname(to), { recursive: true });
    target = await open(to, 'w');
    for await (const chunk of source.createReadStream({ highWaterMark: CHUNK_BYTES })) {
      signal.throwIfAborted();
      hash.update(chunk as Buffer);
      await target.writeFile(chunk as Buffer);
    }
    await target.sync();
  } finally {
    await Promise.all([source.close(), target?.close()]);
  }
  return hash.digest('hex');
}

/** Makes the names in a folder, and those on the way to `paths` within it, outlast a power cut. */
export async function syncFolders(root: string, paths: Iterable<string> = []): Promise<void> {
  // Windows has no such call.
  if (process.platform === 'win32') return;
  const folders = new Set(['.']);
  for (const path of paths) folders.add(dirname(path)).add(dirname(dirname(path)));
  await forEachFew(folders, async (name) => {
    const folder = await open(join(root, name), 'r');
    await folder.sync().finally(() => folder.close());
  });
}

/** Does `work` on each item, a few at a time. After a failure it lets those under way end before it rejects. */
export async function forEachFew<T>(items: Iterable<T>, work: (item: T) => Promise<void>): Promise<void> {
  const queue = (function* () {
    yield* items;
  })();
  const workers = Array.from({ length: FILES_AT_ONCE }, async () => {
    for (const item of queue) await work(item);
  });
  await Promise.allSettled(workers);
  await Promise.all(workers);
}

/** Words a fault of the disk or of SQLite for the operator. Our own faults pass unchanged. */
export function explained(error: unknown, what: string): unknown {
  const isOutside = error instanceof Error && ('syscall' in error || codeOf(error)?.startsWith('SQLITE_'));
  return isOutside ? new SetupError(`${what}: ${messageOf(error)}.`) : error;
}
