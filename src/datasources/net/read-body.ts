import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { codeOf } from '../../model/errors.ts';
import type { Reply } from '../../model/reply.ts';
import { type Bytes, codingsOf, decodedAtOnce, decodedStream, isCompressed } from './content-codings.ts';

type Body = Pick<Reply, 'body' | 'truncated' | 'transferBytes'>;

/** A body's first chunks, and what came after them: its end, more of it, or an error. */
interface Start {
  chunks: Buffer[];
  size: number;
  next: 'end' | 'more' | Error;
}

// Most replies are sent in less, and streams would cost more than decoding them does.
const START_BYTES = 64 * 1024;

function endsByClosing({ statusCode, headers }: IncomingMessage): boolean {
  const hasBody = statusCode !== 204 && statusCode !== 304;
  return hasBody && !('content-length' in headers) && !/chunked/i.test(headers['transfer-encoding'] ?? '');
}

/** Node ends a body without a length as if all were well, even when its connection failed (RFC 9112, section 8). */
function hiddenFault(response: IncomingMessage): Error | null {
  return (endsByClosing(response) && (response.socket as Socket | null)?.errored) || null;
}

function receiveStart(response: IncomingMessage, maxBytes: number): Promise<Start> {
  const { promise, resolve } = Promise.withResolvers<Start>();
  const chunks: Buffer[] = [];
  let size = 0;
  const take = (chunk: Buffer): void => {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= maxBytes) return;
    response.pause().off('data', take);
    resolve({ chunks, size, next: 'more' });
  };
  const fail = (): void =>
    resolve({ chunks, size, next: response.errored ?? new Error('The reply was closed') });
  if (response.destroyed) fail();
  response.on('data', take).on('error', fail);
  response.on('end', () => resolve({ chunks, size, next: hiddenFault(response) ?? 'end' }));
  response.on('close', () => response.readableEnded || fail());
  return promise;
}

/** In memory of its own, since a view into a larger buffer would carry all of that to an analysis thread. */
function joined(chunks: Buffer[], size: number): Buffer {
  const [first] = chunks;
  if (first?.length === size && first.buffer.byteLength === size) return first;
  const bytes = Buffer.allocUnsafeSlow(size);
  chunks.reduce((at, chunk) => at + chunk.copy(bytes, at), 0);
  return bytes;
}

function tooLarge(maxBytes: number): Body['truncated'] {
  const megabytes = Number((maxBytes / 2 ** 20).toFixed(2));
  return { code: 'too-large', message: `The reply was cut at its cap of ${megabytes} MB.` };
}

function brokenBy(error: unknown, deadline: AbortSignal): Body['truncated'] {
  if (deadline.aborted) return { code: 'http-timeout', message: 'The reply had not ended at its deadline.' };
  return codeOf(error) === 'ECONNRESET'
    ? { code: 'connection-reset', message: 'The reply broke off.' }
    : { code: 'http-malformed', message: 'The reply could not be decoded.' };
}

async function readOn(
  response: IncomingMessage,
  start: Start,
  codings: string[],
  maxBytes: number,
  deadline: AbortSignal,
): Promise<Body> {
  let fault: unknown = start.next instanceof Error ? start.next : null;
  let transferBytes = start.size;
  // It ends at a fault rather than throw, so that what came before is still decoded.
  async function* sent(): Bytes {
    yield* start.chunks;
    if (start.next !== 'more' || transferBytes > maxBytes) return;
    try {
      for await (const chunk of response as Bytes) {
        transferBytes += chunk.length;
        yield chunk;
        if (transferBytes > maxBytes) return;
      }
      fault ??= hiddenFault(response);
    } catch (error) {
      fault ??= error;
    }
  }

  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of decodedStream(sent(), codings)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) break;
    }
    if (endsByClosing(response) && isCompressed(start.chunks[0], codings)) fault = null;
  } catch (error) {
    fault ??= error;
  }
  const isOver = Math.max(size, transferBytes) > maxBytes;
  const truncated = isOver ? tooLarge(maxBytes) : fault ? brokenBy(fault, deadline) : null;
  // A compressed stream may end before the body does, and the rest would hold the connection.
  if (!response.readableEnded) response.destroy();
  return { body: joined(chunks, Math.min(size, maxBytes)), truncated, transferBytes };
}

/** Reads up to `maxBytes`, before and after decompression. A body that ends early is returned as far as it came. */
export async function readBody(
  response: IncomingMessage,
  maxBytes: number,
  deadline: AbortSignal,
): Promise<Body> {
  const codings = codingsOf(response.headers['content-encoding']);
  const start = await receiveStart(response, Math.min(maxBytes, START_BYTES));
  const body =
    start.next === 'end' ? decodedAtOnce(Buffer.concat(start.chunks, start.size), codings, maxBytes) : null;
  if (body === null) return readOn(response, start, codings, maxBytes, deadline);
  return { body: joined([body], body.length), truncated: null, transferBytes: start.size };
}
