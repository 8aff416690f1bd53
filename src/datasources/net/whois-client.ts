import { addAbortSignal } from 'node:stream';
import { withDeadline } from '../../model/abort.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Dialer } from './dialer.ts';
import { socketFailure } from './failures.ts';

export const WHOIS_PORT = 43;
const MAX_REPLY_BYTES = 128 * 1024;

export interface WhoisRequest {
  host: string;
  port: number;
  query: string;
  /** True only for a server from the operator's settings. */
  isTrusted: boolean;
  timeoutSeconds: number;
  signal: AbortSignal;
}

/** Sends one line and reads until the server closes (RFC 3912). Throws a ScanFailure for less than a whole reply. */
export function askWhois(dialer: Dialer, request: WhoisRequest): Promise<Buffer> {
  const { host, port, query, isTrusted, timeoutSeconds } = request;
  const overdue = (): Error =>
    new ScanFailure('connection-timeout', `${host} did not answer within ${timeoutSeconds} s.`);
  return withDeadline(request.signal, timeoutSeconds * 1000, overdue, async (signal) => {
    const socket = addAbortSignal(signal, await dialer.connect(host, port, { signal, isTrusted }));
    const chunks: Buffer[] = [];
    try {
      socket.write(`${query}\r\n`);
      for await (const chunk of socket as AsyncIterable<Buffer>) {
        chunks.push(chunk);
        if (socket.bytesRead > MAX_REPLY_BYTES) {
          throw new ScanFailure('too-large', `The reply of ${host} is over ${MAX_REPLY_BYTES} bytes.`);
        }
      }
    } catch (error) {
      signal.throwIfAborted();
      throw socketFailure(error, host);
    } finally {
      socket.destroy();
    }
    if (chunks.length === 0) throw new ScanFailure('connection-reset', `${host} closed without a reply.`);
    return Buffer.concat(chunks);
  });
}
