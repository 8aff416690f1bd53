import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import type { ServiceClient } from '../../../datasources/net/service-client.ts';
import { SECOND_MS } from '../../../model/clock.ts';
import { messageOf } from '../../../model/errors.ts';

export interface StreamOptions {
  url: URL;
  client: ServiceClient;
  userAgent: string;
  idleSeconds: number;
  /** Takes a message, and tells whether it held a certificate. It must not wait: servers drop what we read late. */
  receive: (text: string) => boolean;
  onLost: (why: string) => void;
}

// The Go server hangs up after 65 s without one.
const PING_MS = 30 * SECOND_MS;
const MAX_MESSAGE_BYTES = 4 * 2 ** 20;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 60 * SECOND_MS;

/** One connection. Resolves to why it ended. */
async function listen({ url, client, userAgent, idleSeconds, receive }: StreamOptions): Promise<string> {
  const idleMs = idleSeconds * SECOND_MS;
  const dial = { signal: AbortSignal.timeout(idleMs), isTrusted: true };
  const socket = await client.connect(new URL(url.href.replace(/^ws/, 'http')), dial);
  const stream = new WebSocket(url, {
    createConnection: () => socket,
    headers: { 'user-agent': userAgent },
    maxPayload: MAX_MESSAGE_BYTES,
    // Inflating takes a trip to the thread pool for each message.
    perMessageDeflate: false,
    // Bad text then spoils one message, and not the connection.
    skipUTF8Validation: true,
  });
  const { promise: ended, resolve: end } = Promise.withResolvers<string>();
  const idle = setTimeout(end, idleMs, `No certificate for ${idleSeconds} s`);
  const ping = (): unknown => stream.readyState === WebSocket.OPEN && stream.ping();
  const pings = setInterval(ping, Math.min(PING_MS, idleMs / 2));
  stream.on('message', (data: Buffer) => receive(data.toString()) && idle.refresh());
  stream.on('error', (error) => end(error.message));
  stream.on('close', (code) => end(`The server closed the connection (code ${code})`));
  const why = await ended;
  clearTimeout(idle);
  clearInterval(pings);
  stream.removeAllListeners('message').terminate();
  socket.destroy();
  return why;
}

/** Reconnects for as long as its thread lives. Only a certificate resets the back-off: dead servers still accept connections. */
export async function stayConnected(options: StreamOptions): Promise<never> {
  let delayMs = FIRST_RETRY_MS;
  const receive = (text: string): boolean => {
    const isCertificate = options.receive(text);
    if (isCertificate) delayMs = FIRST_RETRY_MS;
    return isCertificate;
  };
  for (;;) {
    const why = await listen({ ...options, receive }).catch(messageOf);
    options.onLost(`${options.url.host}: ${why.replace(/\.$/, '')}.`);
    await sleep(delayMs * (0.75 + Math.random() / 2));
    delayMs = Math.min(LAST_RETRY_MS, delayMs * 2);
  }
}
