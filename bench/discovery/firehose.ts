// A CertStream server in a thread of its own, so that its work does not count as the API's latency.
import { setTimeout as sleep } from 'node:timers/promises';
import { serveThread } from '../../src/datasources/threads.ts';
import { certificateMessage, CertStreamServer } from '../../testnet/certstream.ts';
import { nameAt, scramble } from './names.ts';

const NEW_ONE_IN = 5;
const TICK_MS = 10;
const SUBDOMAINS = ['mail', 'shop', 'api', 'cdn'];

const server = new CertStreamServer();
// Filled in by pieces, since building each message anew would take the core that the product needs.
const TEMPLATE = certificateMessage('/', ['@FIRST@', '@SECOND@'], 0, 0).split(
  /@(FIRST|SECOND)@|(?<="seen":)0/,
);

/** One in five tells of a new name. Each other repeats any earlier name, and one in ten of those adds a subdomain. */
function messageAt(index: number): string {
  const names = Math.floor(index / NEW_ONE_IN) + 1;
  const random = scramble(index);
  const isNew = index % NEW_ONE_IN === 0;
  const name = nameAt(isNew ? names - 1 : random % names);
  const prefix = !isNew && (random >>> 20) % 10 === 0 ? SUBDOMAINS[random >>> 30] : 'www';
  const seen = String(Date.now() / 1000);
  const fill = (slot: string | undefined): string =>
    slot === 'FIRST' ? name : slot ? `${prefix}.${name}` : seen;
  return TEMPLATE.map((piece, at) => (at % 2 === 0 ? piece : fill(piece))).join('');
}

const firehose = {
  start: async (): Promise<string> => (await server.start()).url('/'),

  async whenConnected(): Promise<void> {
    while (server.clients.size === 0) await sleep(TICK_MS);
  },

  /** Keeps its pace whatever the client does, and tells how many messages and new names it sent. */
  async send(perSecond: number, seconds: number): Promise<{ messages: number; names: number }> {
    const [messages, started] = [perSecond * seconds, performance.now()];
    for (let sent = 0; sent < messages; await sleep(TICK_MS)) {
      const due = Math.min(messages, ((performance.now() - started) * perSecond) / 1000);
      server.inOneWrite(() => {
        while (sent < due) server.sendRaw(messageAt(sent++));
      });
    }
    return { messages, names: Math.ceil(messages / NEW_ONE_IN) };
  },
};

export type Firehose = typeof firehose;
serveThread(firehose);
