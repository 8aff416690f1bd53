import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { withDeadline } from '../../../model/abort.ts';
import { SECOND_MS } from '../../../model/clock.ts';
import { messageOf } from '../../../model/errors.ts';
import type { JobRun } from '../../background/job.ts';

/** Takes a message, and tells whether it held a certificate. It must not wait: servers drop what we read late. */
export type Receiver = (text: string) => boolean;

// The Go server hangs up after 65 s without one.
const PING_MS = 30 * SECOND_MS;
const MAX_MESSAGE_BYTES = 4 * 2 ** 20;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 60 * SECOND_MS;

/** One connection. Resolves to why it ended. */
async function listen(
  { serviceClient, settings, signal }: JobRun,
  url: URL,
  receive: Receiver,
): Promise<string> {
  const { idleSeconds } = settings.discovery.certstream;
  const idleMs = idleSeconds * SECOND_MS;
  const overdue = (): Error => new Error(`No connection within ${idleSeconds} s`);
  const socket = await withDeadline(signal, idleMs, overdue, (deadline) =>
    serviceClient.connect(new URL(url.href.replace(/^ws/, 'http')), { signal: deadline, isTrusted: true }),
  );
  const stream = new WebSocket(url, {
    createConnection: () => socket,
    headers: { 'user-agent': settings.userAgent },
    maxPayload: MAX_MESSAGE_BYTES,
    // Inflating takes a trip to the thread pool for each message, which cannot keep up.
    perMessageDeflate: false,
    // Bad text then spoils one message, and not the connection.
    skipUTF8Validation: true,
  });
  const { promise: ended, resolve: end } = Promise.withResolvers<string>();
  const stop = (): void => end('Stopped');
  const idle = setTimeout(end, idleMs, `No certificate for ${idleSeconds} s`);
  const pings = setInterval(
    () => stream.readyState === WebSocket.OPEN && stream.ping(),
    Math.min(PING_MS, idleMs / 2),
  );
  stream.on('message', (data: Buffer) => receive(data.toString()) && idle.refresh());
  stream.on('error', (error) => end(error.message));
  stream.on('close', (code) => end(`The server closed the connection (code ${code})`));
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  const why = await ended;
  signal.removeEventListener('abort', stop);
  clearTimeout(idle);
  clearInterval(pings);
  stream.removeAllListeners('message').terminate();
  socket.destroy();
  return why;
}

/** Reconnects until the run stops. Only a certificate resets the back-off: dead servers still accept connections. */
export async function stayConnected(run: JobRun, url: URL, receive: Receiver): Promise<void> {
  const { signal } = run;
  let delayMs = FIRST_RETRY_MS;
  const receiveAndReset: Receiver = (text) => {
    const isCertificate = receive(text);
    if (isCertificate) delayMs = FIRST_RETRY_MS;
    return isCertificate;
  };
  while (!signal.aborted) {
    const why = await listen(run, url, receiveAndReset).catch(messageOf);
    if (signal.aborted) return;
    run.noteError(`${url.host}: ${why.replace(/\.$/, '')}.`);
    run.count('reconnects');
    await sleep(delayMs * (0.75 + Math.random() / 2), null, { signal }).catch(() => null);
    delayMs = Math.min(LAST_RETRY_MS, delayMs * 2);
  }
}
