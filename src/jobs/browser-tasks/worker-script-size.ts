import { brotliCompressSync, gzipSync, constants } from 'node:zlib';
import type { Protocol } from 'puppeteer-core';

/** How far scripts usually compress. */
const USUAL_RATIO = 3;

/**
 * Chromium counts only the headers of a worker's own script. This gives its body's size as sent: exactly,
 * unless it came compressed and without a length, when it is compressed again as servers usually do.
 */
export async function workerScriptSize(
  headers: Protocol.Network.Headers,
  decodedBytes: number,
  readBody: () => Promise<Buffer>,
): Promise<number> {
  const header = (wanted: string): string | undefined =>
    Object.entries(headers).find(([name]) => name.toLowerCase() === wanted)?.[1];
  const [length = '', encoding = 'identity'] = [header('content-length'), header('content-encoding')];
  if (/^\d{1,9}$/.test(length)) return Number(length);
  if (encoding === 'identity') return decodedBytes;
  // Chromium does not hand out a service worker's script.
  const body = await readBody().catch(() => null);
  if (body === null) return Math.round(decodedBytes / USUAL_RATIO);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5 };
  return (encoding === 'br' ? brotliCompressSync(body, { params }) : gzipSync(body)).length;
}
