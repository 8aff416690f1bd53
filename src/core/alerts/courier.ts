import { createHmac, randomBytes } from 'node:crypto';
import { chatBodyOf, headlineOf, textOf, webhookBodyOf } from '../../analysis/alerts/wording.ts';
import { sendMail } from '../../datasources/mail-sender.ts';
import type { Dialer } from '../../datasources/net/dialer.ts';
import { retryAfterMs } from '../../datasources/net/pacer.ts';
import { ServiceClient } from '../../datasources/net/service-client.ts';
import type { Unrevised } from '../../datasources/store/rows.ts';
import type { alertChannels } from '../../datasources/tables/alerts.ts';
import { withDeadline } from '../../model/abort.ts';
import type { Message } from '../../model/alerts.ts';
import { messageOf } from '../../model/errors.ts';
import { isSuccess } from '../../model/reply.ts';
import type { Settings } from '../../model/settings.ts';

export type ChannelRow = Unrevised<typeof alertChannels>;

/** Why a message did not arrive. */
export interface Setback {
  error: string;
  retryAfterMs?: number;
  /** The receiver wants no more. */
  isGone?: boolean;
  /** Another attempt would only hold up later messages. */
  isFinal?: boolean;
}

export const NO_MAIL_SERVER = 'This server cannot send mail. An operator can set BLUEFROG_ALERT_SMTP_URL.';
const SECRET_PREFIX = 'whsec_';
const TIMEOUT_SECONDS = 20;
const MAX_REPLY_BYTES = 1024 * 1024;
const MAX_ERROR_LENGTH = 500;

export function newSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** By Standard Webhooks. The receiver checks the time against its own. */
function signedHeaders(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}

/** Makes one attempt to bring a message to a channel. */
export class Courier {
  readonly #parts: { settings: Settings; dialer: Dialer };
  readonly #client: ServiceClient;

  constructor(parts: { settings: Settings; dialer: Dialer }) {
    this.#parts = parts;
    this.#client = new ServiceClient(parts.dialer, parts.settings.userAgent);
  }

  /** Null when it arrived. Rejects only when `signal` aborts. */
  async send(channel: ChannelRow, message: Message, signal: AbortSignal): Promise<Setback | null> {
    try {
      if (channel.kind !== 'EMAIL') return await this.#post(channel, message, signal);
      await this.#mail(channel.destination ?? '', message, signal);
      return null;
    } catch (error) {
      signal.throwIfAborted();
      return { error: messageOf(error).slice(0, MAX_ERROR_LENGTH) };
    }
  }

  async #post(
    { kind, destination, secret }: ChannelRow,
    message: Message,
    signal: AbortSignal,
  ): Promise<Setback | null> {
    const url = new URL(destination ?? '');
    const body = kind === 'SLACK' ? chatBodyOf(message) : webhookBodyOf(message);
    const reply = await this.#client.fetch(url, {
      ...{ signal, body, timeoutSeconds: TIMEOUT_SECONDS, maxBytes: MAX_REPLY_BYTES, isTrusted: false },
      headers: { 'content-type': 'application/json', ...(secret && signedHeaders(secret, message.id, body)) },
    });
    if (isSuccess(reply)) return null;
    const retryAfter = reply.headers['retry-after'];
    return {
      error: `${url.host} answered with HTTP ${reply.status}.`,
      retryAfterMs: retryAfter === undefined ? 0 : retryAfterMs(retryAfter),
      isGone: reply.status === 410,
    };
  }

  #mail(to: string, message: Message, signal: AbortSignal): Promise<void> {
    const { dialer, settings } = this.#parts;
    const { smtp, mailFrom: from } = settings.alerts;
    if (smtp === null) throw new Error(NO_MAIL_SERVER);
    const { id, createdAt: date } = message;
    const mail = { id, date, from, to, subject: headlineOf(message), text: textOf(message) };
    const overdue = (): Error => new Error(`The mail server did not finish within ${TIMEOUT_SECONDS} s.`);
    return withDeadline(signal, TIMEOUT_SECONDS * 1000, overdue, (bounded) =>
      sendMail(dialer, smtp, mail, bounded),
    );
  }
}
