import { pipeline } from 'node:stream/promises';
import zlib from 'node:zlib';

export type Bytes = AsyncIterable<Buffer>;

const MAX_CODINGS = 3;
// Each chunk is a trip to the thread pool.
const CHUNKS = { chunkSize: 64 * 1024 };
// About a millisecond's work, which is as long as a reply may hold the API's thread.
const MAX_AT_ONCE_BYTES = 512 * 1024;

const DECOMPRESSORS = {
  gzip: { stream: zlib.createGunzip, atOnce: zlib.gunzipSync },
  deflate: { stream: zlib.createInflate, atOnce: zlib.inflateSync },
  rawDeflate: { stream: zlib.createInflateRaw, atOnce: zlib.inflateRawSync },
  brotli: { stream: zlib.createBrotliDecompress, atOnce: zlib.brotliDecompressSync },
  zstd: { stream: zlib.createZstdDecompress, atOnce: zlib.zstdDecompressSync },
};

/** Goes by the first bytes too: servers label plain bodies as gzip, and send deflate with or without its header. */
function decompressorFor(coding: string, start: Buffer): keyof typeof DECOMPRESSORS | null {
  const [first = 0, second = 0] = start;
  switch (coding) {
    case 'gzip':
    case 'x-gzip':
      return first === 0x1f ? 'gzip' : null;
    case 'deflate':
      return (first & 0x0f) === 8 && ((first << 8) | second) % 31 === 0 ? 'deflate' : 'rawDeflate';
    case 'br':
      return 'brotli';
    case 'zstd':
      return 'zstd';
    default:
      return null;
  }
}

/** The codings of a `Content-Encoding` header, in the order in which they are undone. */
export function codingsOf(header: string | undefined): string[] {
  return (header?.toLowerCase().match(/[\w-]+/g) ?? []).slice(-MAX_CODINGS).reverse();
}

/** A compressed stream marks its own end, so one that decodes is whole. */
export function isCompressed(start: Buffer | undefined, [outermost]: string[]): boolean {
  return start !== undefined && outermost !== undefined && decompressorFor(outermost, start) !== null;
}

/** Null when the body is too long for this, or broken. A stream then tells which, and gives what it can. */
export function decodedAtOnce(sent: Buffer, codings: string[], maxBytes: number): Buffer | null {
  const limit = { maxOutputLength: Math.min(maxBytes, MAX_AT_ONCE_BYTES) };
  try {
    return codings.reduce((bytes, coding) => {
      const name = bytes.length > 0 ? decompressorFor(coding, bytes) : null;
      return name ? DECOMPRESSORS[name].atOnce(bytes, limit) : bytes;
    }, sent);
  } catch {
    return null;
  }
}

async function* undone(source: Bytes, coding: string): Bytes {
  const chunks = source[Symbol.asyncIterator]();
  const start = await chunks.next();
  if (start.done) return;
  async function* all(first: Buffer): Bytes {
    yield first;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  const name = decompressorFor(coding, start.value);
  if (name === null) {
    yield* all(start.value);
    return;
  }
  const decompressor = DECOMPRESSORS[name].stream(CHUNKS);
  // A fault anywhere in the pipeline also surfaces through the decompressor, which we are reading.
  pipeline(all(start.value), decompressor).catch(() => undefined);
  yield* decompressor;
}

export function decodedStream(sent: Bytes, codings: string[]): Bytes {
  return codings.reduce(undone, sent);
}
