import type { Socket } from 'node:net';
import { untilAborted, withDeadline } from '../../model/abort.ts';
import { quote } from '../../model/errors.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { socketFailure } from './failures.ts';

export interface SmtpReply {
  code: number;
  /** Its lines, without their codes. */
  text: string;
}

/** All that a probe may say. There is no DATA, so no mail can be sent. */
type Verb = 'EHLO ' | 'HELO ' | 'MAIL FROM:' | 'RCPT TO:';

const MAX_REPLY_BYTES = 16_384;
const QUIT_MS = 1000;

/** Commands and replies in lockstep, on a socket from the dialer. Faults are ScanFailures. */
export class SmtpSession {
  readonly #socket: Socket;
  readonly #chunks: AsyncIterator<string, undefined>;
  readonly #host: string;
  readonly #stepSeconds: number;
  readonly #signal: AbortSignal;
  #unread = '';

  constructor(socket: Socket, host: string, stepSeconds: number, signal: AbortSignal) {
    this.#socket = socket;
    this.#chunks = socket.setEncoding('latin1')[Symbol.asyncIterator]() as AsyncIterator<string, undefined>;
    this.#host = host;
    this.#stepSeconds = stepSeconds;
    this.#signal = signal;
  }

  reply(): Promise<SmtpReply> {
    const overdue = (): Error =>
      new ScanFailure('timeout', `${this.#host} did not answer within ${this.#stepSeconds} s.`);
    return withDeadline(this.#signal, this.#stepSeconds * 1000, overdue, (deadline) =>
      untilAborted(this.#read(), deadline),
    );
  }

  async ask(verb: Verb, argument: string): Promise<SmtpReply> {
    if (/\p{Cc}/u.test(argument)) throw new TypeError('An SMTP argument holds a control character');
    // A stray reply would be taken for the answer, and every later one for its neighbour's.
    if (this.#unread !== '') throw this.#nonsense(this.#unread);
    this.#socket.write(`${verb}${argument}\r\n`);
    return this.reply();
  }

  close(): void {
    const socket = this.#socket;
    if (socket.writable) socket.end('QUIT\r\n');
    setTimeout(() => socket.destroy(), QUIT_MS).unref();
    socket.unref();
  }

  async #read(): Promise<SmtpReply> {
    const lines: string[] = [];
    let size = 0;
    for (;;) {
      const end = this.#unread.indexOf('\n');
      if (size + (end < 0 ? this.#unread.length : end) > MAX_REPLY_BYTES) {
        throw new ScanFailure('too-large', `${this.#host} sent a reply of over ${MAX_REPLY_BYTES} bytes.`);
      }
      if (end < 0) {
        this.#unread += await this.#nextChunk();
        continue;
      }
      const line = this.#unread.slice(0, end).trimEnd();
      this.#unread = this.#unread.slice(end + 1);
      size += end + 1;
      if (!/^[2-5]\d\d(?:[ -]|$)/.test(line)) throw this.#nonsense(line);
      lines.push(line.slice(4));
      if (line[3] !== '-') return { code: Number(line.slice(0, 3)), text: lines.join('\n') };
    }
  }

  async #nextChunk(): Promise<string> {
    const { value } = await this.#chunks.next().catch((error: unknown) => {
      throw socketFailure(error, this.#host);
    });
    if (value !== undefined) return value;
    throw new ScanFailure('connection-reset', `${this.#host} closed the connection early.`);
  }

  #nonsense(text: string): ScanFailure {
    return new ScanFailure('service-nonsense', `${this.#host} did not answer in SMTP: ${quote(text)}.`);
  }
}
