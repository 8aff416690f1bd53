import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf, messageOf, Refusal } from '../../model/errors.ts';

/** A file, its bytes as they arrive, or text that is already in memory. */
export type Source = { path: string } | { bytes: AsyncIterable<Uint8Array> } | { text: string };

const CHUNK = 64 * 1024;
const SNIFFED_BYTES = 512;
const [LF, CR] = [0x0a, 0x0d];
const NOT_TEXT: [magic: string, what: string][] = [
  ['504b0304', 'a ZIP archive or a workbook. Unpack it, or save the sheet as CSV'],
  ['d0cf11e0', 'an Excel workbook. Save the sheet as CSV'],
  ['25504446', 'a PDF. Export the data as CSV or JSON'],
  ['fffe0000', 'in UTF-32. Save it as UTF-8'],
  ['0000feff', 'in UTF-32. Save it as UTF-8'],
];

/** The first chunks, until there is enough of them, and the whole stream again. */
export async function peek<T>(
  chunks: AsyncIterable<T>,
  isEnough: (start: T[]) => boolean,
): Promise<[start: T[], whole: AsyncIterable<T>]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const start: T[] = [];
  for (let next; !isEnough(start) && !(next = await iterator.next()).done;) start.push(next.value);
  async function* whole(): AsyncGenerator<T> {
    try {
      yield* start;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [start, whole()];
}

async function sniff(bytes: AsyncIterable<Uint8Array>): Promise<[Buffer, AsyncIterable<Uint8Array>]> {
  const [start, whole] = await peek(bytes, (chunks) => Buffer.concat(chunks).length >= SNIFFED_BYTES);
  return [Buffer.concat(start).subarray(0, SNIFFED_BYTES), whole];
}

/** By its mark, or by the zero bytes that ASCII characters have in it. */
function utf16Of(start: Buffer): string | null {
  const mark = start.toString('hex', 0, 2);
  if (mark === 'fffe' || mark === 'feff') return mark === 'fffe' ? 'utf-16le' : 'utf-16be';
  const isZero = (parity: number): boolean =>
    start.filter((byte, index) => byte === 0 && index % 2 === parity).length > start.length / 8;
  return isZero(1) ? 'utf-16le' : isZero(0) ? 'utf-16be' : null;
}

/** Line by line, since a file may be ASCII for megabytes, or be joined from files of both kinds. */
function decodeLines(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const legacy = new TextDecoder('windows-1252');
  return bytes.toString('latin1').replace(/[\x80-\xff][^\r\n]*/g, (rest) => {
    const part = Buffer.from(rest, 'latin1');
    return isUtf8(part) ? part.toString() : legacy.decode(part);
  });
}

/** After the last line, or, in a very long line, before the last character. */
function safeEnd(bytes: Buffer): number {
  const end = Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR)) + 1;
  if (bytes.length - end < CHUNK) return end;
  return (
    bytes.length -
    4 +
    Math.max(
      0,
      bytes.subarray(-4).findLastIndex((byte) => byte >> 6 !== 0b10),
    )
  );
}

async function* decode(packed: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let [start, bytes] = await sniff(packed);
  if (start.toString('hex', 0, 2) === '1f8b') {
    // An error reaches us through the last stream.
    const unpacked = pipeline(Readable.from(bytes), createGunzip({ chunkSize: CHUNK }), () => undefined);
    [start, bytes] = await sniff(unpacked);
  }
  const other = NOT_TEXT.find(([magic]) => start.toString('hex', 0, 4) === magic);
  if (other) throw new Refusal('INVALID', `The file is ${other[1]}.`);

  const utf16 = utf16Of(start);
  if (utf16) {
    const decoder = new TextDecoder(utf16);
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
    return;
  }
  let held = Buffer.alloc(0);
  for await (const chunk of bytes) {
    held = Buffer.concat([held, chunk]);
    const end = safeEnd(held);
    yield decodeLines(held.subarray(0, end));
    held = held.subarray(end);
  }
  yield decodeLines(held);
}

function* slices(text: string): Generator<string> {
  for (let start = 0, end; start < text.length; start = end) {
    end = start + CHUNK + Number((text.codePointAt(start + CHUNK - 1) ?? 0) > 0xffff);
    yield text.slice(start, end);
  }
}

/** The source's text in pieces, with no byte order mark, and with every line ending as a line feed. */
export async function* textOf(source: Source): AsyncGenerator<string> {
  const pieces =
    'text' in source
      ? slices(source.text)
      : decode('path' in source ? createReadStream(source.path) : source.bytes);
  let [isFirst, wasCr] = [true, false];
  try {
    for await (const piece of pieces) {
      if (piece === '') continue;
      const skipsOne = isFirst ? piece.startsWith('\ufeff') : wasCr && piece.startsWith('\n');
      [isFirst, wasCr] = [false, piece.endsWith('\r')];
      yield piece.slice(Number(skipsOne)).replace(/\r\n?/g, '\n');
    }
  } catch (error) {
    if (codeOf(error)?.startsWith('Z_'))
      throw new Refusal('INVALID', `The gzip file is damaged or cut short: ${messageOf(error)}.`);
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new Refusal('INVALID', `Cannot read the file: ${error.message}.`);
  }
}
