import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { textOf } from '../../../datasources/files/text.ts';
import { chunksOf, membersOfZip } from '../../../datasources/files/zip.ts';
import { Refusal } from '../../../model/errors.ts';
import { FeedFault } from '../../background/feed-fault.ts';

const MAX_LINE_LENGTH = 64 * 1024;
const MAX_CELL_LENGTH = 2048;

type FaultKind = 'not-out-yet' | 'not-a-list' | 'damaged' | 'too-large' | 'rate-limited' | 'failed-requests';

/** Why a list was not read. */
export class ListFault extends FeedFault<FaultKind> {}

export interface ListFile {
  /** Of its text, however it was packed. */
  digest: string;
  /** For each line that is neither blank nor a comment: its name, or null. */
  lines(): AsyncGenerator<(string | null)[]>;
}

export function tooLarge(maxMegabytes: number): ListFault {
  return new ListFault('too-large', `It is over BLUEFROG_NEW_DOMAINS_MAX_MB, which is ${maxMegabytes}.`);
}

function looksLikeName(cell: string): boolean {
  return cell.length <= MAX_CELL_LENGTH && !/[\s"<>{}@]/.test(cell) && /[^.]\.\p{L}[^.]/u.test(cell);
}

/** The first cell that looks like a name. The intake judges whether it is one. */
function nameIn(line: string): string | null {
  const cells = line.replace(/\s#.*/, '').split(/[,;|\t]/);
  return cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1')).find(looksLikeName) ?? null;
}

async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<(string | null)[]> {
  const read = (lines: string[]): (string | null)[] =>
    lines.filter((line) => /^\s*[^\s#]/.test(line)).map(nameIn);
  let held = '';
  for await (const piece of pieces) {
    const lines = (held + piece).split('\n');
    held = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH);
    yield read(lines);
  }
  yield read([held]);
}

/** A zip may hold a gzip that is vast and yields no text, so the size of the text is not limit enough. */
async function* capped(chunks: AsyncIterable<Uint8Array>, maxMegabytes: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > maxMegabytes * 2 ** 20) throw tooLarge(maxMegabytes);
    yield chunk;
  }
}

function unpacker(body: Buffer, mustBeZip: boolean): () => AsyncIterable<Uint8Array> {
  if (!['504b0304', '504b0506'].includes(body.toString('hex', 0, 4))) {
    if (mustBeZip) throw new ListFault('not-a-list', 'The reply is a web page or other text, not a zip.');
    return () => Readable.from(chunksOf(body));
  }
  const files = membersOfZip(body).filter(
    ({ name }) => !/\/$|^__MACOSX\/|(?:^|\/)(?:\.|readme|licen[cs]e)/i.test(name),
  );
  const member =
    files.find(({ name }) => /\.txt$/i.test(name)) ??
    files.find(({ name }) => /\.csv$/i.test(name)) ??
    files[0];
  if (member === undefined) throw new ListFault('not-out-yet', 'The zip holds no list.');
  return () => member.bytes();
}

/** Reads a download through once, so that nothing is taken from a bomb or a damaged file. Throws a ListFault. */
export async function openList(
  body: Buffer,
  { mustBeZip, maxMegabytes, signal }: { mustBeZip: boolean; maxMegabytes: number; signal: AbortSignal },
): Promise<ListFile> {
  try {
    if (body.length === 0) throw new ListFault('not-out-yet', 'The reply is empty.');
    const bytes = unpacker(body, mustBeZip);
    async function* text(): AsyncGenerator<string> {
      for await (const piece of textOf({ bytes: capped(bytes(), maxMegabytes) })) {
        yield piece;
        // Text that is already in memory would otherwise hold the API's thread to its end.
        await nextTurn();
        signal.throwIfAborted();
      }
    }
    const hash = createHash('sha256');
    let size = 0;
    for await (const piece of text()) {
      if (size === 0 && /^\s*</.test(piece)) throw new ListFault('not-a-list', 'The reply is a web page.');
      size += Buffer.byteLength(piece);
      if (size > maxMegabytes * 2 ** 20) throw tooLarge(maxMegabytes);
      hash.update(piece);
    }
    const file = { digest: hash.digest('base64url').slice(0, 16), lines: () => linesOf(text()) };
    for await (const names of file.lines()) if (names.some(Boolean)) return file;
    throw new ListFault('not-a-list', 'The reply holds no domain names.');
  } catch (error) {
    throw error instanceof Refusal ? new ListFault('damaged', error.message) : error;
  }
}
