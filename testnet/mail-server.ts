import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { listen, type Listener, LOOPBACK } from './loopback.ts';
import type { Testnet } from './testnet.ts';

/** A reply such as `550 5.1.1 User unknown`, or null to accept. */
export type MailPolicy = (recipient: string) => string | null;

export const USER_UNKNOWN = '550 5.1.1 Recipient address rejected: User unknown';

export const catchAll: MailPolicy = () => null;

export function mailboxes(...locals: string[]): MailPolicy {
  return (recipient) => (locals.includes(recipient.replace(/@[^@]*$/, '')) ? null : USER_UNKNOWN);
}

/** Defers each recipient the first time that it is named. */
export function greylisting(policy: MailPolicy): MailPolicy {
  const seen = new Set<string>();
  return (recipient) => {
    if (seen.has(recipient)) return policy(recipient);
    seen.add(recipient);
    return '450 4.2.0 Recipient address rejected: Greylisted';
  };
}

/** For any other domain: a mailbox exists if it is spelled like a name or a word, bar two. */
const plausible: MailPolicy = (recipient) =>
  /^(?!nobody@|former)[\p{L}._+-]+@/u.test(recipient) ? null : USER_UNKNOWN;

function errorOf(reply: string | null): Error | null {
  return reply === null
    ? null
    : Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) });
}

/** An SMTP server for every domain. */
export class MailServer {
  /** By the recipient's domain. */
  readonly policies = new Map<string, MailPolicy>();
  /** A reply that turns clients away in place of the greeting. */
  refusal: string | null = null;
  /** Every byte that clients sent since this was last emptied; null keeps no record. */
  transcript: string | null = null;
  /** Each mail that was accepted, as it was sent. */
  readonly inbox: { to: string[]; raw: string }[] = [];
  port = 0;
  #listener: Listener | undefined;

  async start(address = LOOPBACK, port = this.port): Promise<void> {
    const smtp = new SMTPServer({
      name: 'mail.testnet.test',
      disabledCommands: ['AUTH', 'STARTTLS'],
      disableReverseLookup: true,
      // The policies' replies bring their own.
      hideENHANCEDSTATUSCODES: true,
      onConnect: (_session, done) => done(errorOf(this.refusal)),
      onRcptTo: ({ address: recipient }, _session, done) => {
        const policy = this.policies.get(recipient.slice(recipient.lastIndexOf('@') + 1)) ?? plausible;
        done(errorOf(policy(recipient)));
      },
      onData: (stream, { envelope }, done) =>
        void text(stream).then((raw) => {
          this.inbox.push({ to: envelope.rcptTo.map(({ address: to }) => to), raw });
          done();
        }, done),
    });
    // A client that hangs up is no fault of the server's.
    smtp.on('error', () => undefined);
    smtp.server.on('connection', (socket) =>
      socket.on('data', (chunk) => this.transcript !== null && (this.transcript += chunk.toString())),
    );
    this.#listener = await listen(smtp.server, address, port);
    this.port = this.#listener.port;
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }
}

/** Takes the mail of every site that has no MX record, or one that leads to the testnet's address. */
export async function startMail(
  net: Testnet,
): Promise<{ server: MailServer; environment: Record<string, string>; close(): Promise<void> }> {
  const server = new MailServer();
  await server.start();
  const environment = {
    BLUEFROG_SMTP_PROBE: 'true',
    BLUEFROG_PORT_MAP: `${net.environment.BLUEFROG_PORT_MAP},25:${server.port}`,
  };
  return { server, environment, close: () => server.close() };
}
