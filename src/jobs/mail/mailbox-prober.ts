import { createHash } from 'node:crypto';
import { isIPv6 } from 'node:net';
import { type Address, formatAddress, isAscii } from '../../analysis/mail/address.ts';
import { readRecipientReply } from '../../analysis/mail/recipient-reply.ts';
import { timeoutAt } from '../../datasources/net/failures.ts';
import { Pacer } from '../../datasources/net/pacer.ts';
import { type SmtpReply, SmtpSession } from '../../datasources/net/smtp-session.ts';
import { untilAborted, withDeadline } from '../../model/abort.ts';
import type { EmailReasonCode } from '../../model/email-validation.ts';
import { quote } from '../../model/errors.ts';
import { KeyedMutex } from '../../model/keyed-mutex.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Services } from '../services.ts';
import type { MailHost } from './mail-route.ts';

/** What was learned of one mailbox. */
export interface Answer {
  code: EmailReasonCode;
  detail?: string;
  host?: MailHost;
  smtpCode?: number;
  isCatchAll?: boolean | null;
  /** Why nothing was learned. */
  failure?: ScanFailure;
}

const SMTP_PORT = 25;
// Servers hang up on a client that has been refused 20 times or so.
const RECIPIENTS_PER_CONNECTION = 10;
// Yahoo and consumer Outlook, whose replies do not tell which mailboxes exist.
const UNTELLING_HOSTS = /\.(?:yahoodns\.net|olc\.protection\.outlook\.com)$/;

/** A mailbox that nobody has. It is the same each time, or a greylist would never let it through. */
function decoyAt(domain: string): string {
  return `q7${createHash('sha256').update(domain).digest('hex').slice(0, 13)}@${domain}`;
}

function said(host: MailHost, { code, text }: SmtpReply): string {
  return `${host.name} answered ${code} ${quote(text)}.`;
}

function refusal(host: MailHost, reply: SmtpReply): ScanFailure {
  const code =
    reply.code >= 500 ? 'service-refused' : reply.code >= 400 ? 'rate-limited' : 'service-nonsense';
  // Saying when to come back is what earns a BLOCKED check a retry.
  return new ScanFailure(code, said(host, reply), code === 'rate-limited' ? 0 : null);
}

function failed(failure: ScanFailure): Answer {
  const code = failure.code === 'service-refused' ? 'smtp-refused' : 'smtp-error';
  return { code, detail: failure.message, failure };
}

/** An acceptance means what the answer for the decoy lets it mean. */
function answerOf(host: MailHost, reply: SmtpReply, decoy: SmtpReply | ScanFailure): Answer {
  const code = readRecipientReply(reply);
  const known = { host, smtpCode: reply.code };
  if (code === 'smtp-refused' || code === 'smtp-error')
    return { ...known, ...failed(refusal(host, reply)), code };
  if (code !== 'accepted') return { ...known, code, detail: said(host, reply) };
  if (decoy instanceof ScanFailure) return { ...known, ...failed(decoy) };

  const decoyCode = readRecipientReply(decoy);
  // A made-up address can be full only if some mailbox catches it.
  if (decoyCode === 'accepted' || decoyCode === 'mailbox-full')
    return { ...known, code: 'catch-all', isCatchAll: true };
  // Some servers refuse unknown users with a temporary code, for good.
  if (decoy.code >= 550 || decoy.text.startsWith('4.1.1 ')) return { ...known, code, isCatchAll: false };
  const detail = `It accepts this address, but for a made-up one ${said(host, decoy)}`;
  return { ...known, code: decoyCode === 'greylisted' ? decoyCode : 'unverifiable', detail };
}

/** Asks mail servers about mailboxes: paced, and on one connection to a host at a time. */
export class MailboxProber {
  readonly #services: Services;
  readonly #pacer: Pacer;
  readonly #turns = new KeyedMutex();

  constructor(services: Services) {
    this.#services = services;
    this.#pacer = new Pacer(services.settings.emails.recipientsPerSecond);
  }

  /** Answers for each address of one domain. A signal that aborts with a ScanFailure fails those still open. */
  async probe(hosts: MailHost[], addresses: Address[], signal: AbortSignal): Promise<Map<Address, Answer>> {
    if (hosts.some(({ name }) => UNTELLING_HOSTS.test(name))) {
      const detail = 'This provider does not tell which mailboxes exist.';
      return new Map(addresses.map((address) => [address, { code: 'unverifiable', detail }]));
    }
    const answers = new Map<Address, Answer>();
    const open = (): Address[] => addresses.filter((address) => !answers.has(address));
    let failure: ScanFailure | undefined;
    for (const host of hosts) {
      try {
        while (open().length > 0) {
          const batch = open().slice(0, RECIPIENTS_PER_CONNECTION);
          const turn = this.#turns.run(host.name, () => this.#converse(host, batch, answers, signal));
          await untilAborted(turn, signal);
        }
      } catch (error) {
        if (!(error instanceof ScanFailure)) throw error;
        failure ??= error;
        // A refusal of us is not to be got round by another door.
        if (error.code === 'service-refused') break;
      }
    }
    if (failure) for (const address of open()) answers.set(address, failed(failure));
    return new Map(answers);
  }

  /** Adds to `answers` for the whole batch, or for a part of it and throws. */
  async #converse(
    planned: MailHost,
    batch: Address[],
    answers: Map<Address, Answer>,
    signal: AbortSignal,
  ): Promise<void> {
    const { dialer, settings } = this.#services;
    const { timeoutSeconds, heloName, sender } = settings.emails;
    signal.throwIfAborted();
    await this.#pacer.waitTurn(planned.name, signal);
    const socket = await withDeadline(
      signal,
      timeoutSeconds * 1000,
      () => timeoutAt('connect', `${planned.name}:${SMTP_PORT}`, timeoutSeconds),
      (deadline) => dialer.connect(planned.name, SMTP_PORT, { signal: deadline }),
    );
    const host = { ...planned, address: socket.remoteAddress ?? planned.address };
    const own = socket.localAddress ?? '';
    const name = heloName ?? (isIPv6(own) ? `[IPv6:${own}]` : `[${own}]`);
    const session = new SmtpSession(socket, host.name, timeoutSeconds, signal);
    const expect = (code: number, reply: SmtpReply): void => {
      if (reply.code !== code) throw refusal(host, reply);
    };
    const ask = async (recipient: string): Promise<SmtpReply> => {
      await this.#pacer.waitTurn(host.name, signal);
      const reply = await session.ask('RCPT TO:', `<${recipient}>`);
      if (reply.code === 421) throw refusal(host, reply);
      return reply;
    };

    const replies = new Map<Address, SmtpReply>();
    let decoy: SmtpReply | ScanFailure = new ScanFailure(
      'service-error',
      'The catch-all test was cut short.',
    );
    try {
      expect(220, await session.reply());
      const hello = await session.ask('EHLO ', name);
      expect(250, hello.code >= 500 ? await session.ask('HELO ', name) : hello);
      const useUtf8 = /^SMTPUTF8\b/im.test(hello.text) && batch.some(({ local }) => !isAscii(local));
      expect(250, await session.ask('MAIL FROM:', `<${sender ?? ''}>${useUtf8 ? ' SMTPUTF8' : ''}`));
      for (const address of batch) {
        if (useUtf8 || isAscii(address.local)) replies.set(address, await ask(formatAddress(address)));
        else
          answers.set(address, { code: 'unverifiable', host, detail: 'The server does not offer SMTPUTF8.' });
      }
      // Also after a deferral, so that the decoy's wait on a greylist starts with the others'.
      const [hopeful] = [...replies].find(([, { code }]) => code < 500) ?? [];
      if (hopeful) decoy = await ask(decoyAt(hopeful.domain));
    } catch (error) {
      if (error instanceof ScanFailure) decoy = error;
      throw error;
    } finally {
      session.close();
      for (const [address, reply] of replies) answers.set(address, answerOf(host, reply, decoy));
    }
  }
}
