import { createWriteStream } from 'node:fs';
import { chmod, realpath, rename, rm, stat } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { incompleteLine } from '../core/export/formats.ts';
import { codeOf, messageOf, SetupError } from '../model/errors.ts';

/** The file gets its name only once it is whole, so a failure leaves an older one alone. */
async function writeFile(
  pieces: AsyncIterable<string>,
  path: string,
  mode: number | undefined,
): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(pieces, createWriteStream(partial, { flush: true, mode }));
    if (mode !== undefined) await chmod(partial, mode);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

/** What has gone down a pipe cannot be taken back, so a failure adds a last line that says so. */
async function writePipe(pieces: AsyncIterable<string>, pipe: Writable, stop: AbortSignal): Promise<void> {
  const failures: unknown[] = [];
  async function* marked(): AsyncGenerator<string> {
    let hasBegun = false;
    try {
      for await (const piece of pieces) {
        hasBegun = true;
        yield piece;
      }
    } catch (error) {
      failures.push(error);
      if (hasBegun) yield incompleteLine(stop.aborted ? 'It was stopped.' : messageOf(error));
    }
  }
  // A reader that takes nothing more must not keep a stopped command alive.
  const abandoned = new AbortController();
  stop.addEventListener('abort', () => setTimeout(() => abandoned.abort(), 2000).unref());
  await pipeline(marked(), pipe, { signal: abandoned.signal });
  if (failures.length > 0) throw failures[0];
}

/** Writes to a file, or else to standard output, so that a part cannot be taken for the whole. */
export async function writeWhole(
  pieces: AsyncIterable<string>,
  out: string | undefined,
  stop: AbortSignal,
): Promise<void> {
  try {
    if (out === undefined) return await writePipe(pieces, process.stdout, stop);
    const existing = await stat(out).catch(() => null);
    if (existing && !existing.isFile()) return await writePipe(pieces, createWriteStream(out), stop);
    await writeFile(pieces, existing ? await realpath(out) : out, existing?.mode);
  } catch (error) {
    // The reader, such as `head`, has had enough.
    if (codeOf(error) === 'EPIPE') return;
    if (stop.aborted) throw new SetupError('The export was stopped, and is not whole.');
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new SetupError(`Cannot write ${out ?? 'to standard output'}: ${error.message}.`);
  }
}
