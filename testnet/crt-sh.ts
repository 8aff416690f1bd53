import { createServer } from 'node:http';
import { DAY_MS } from '../src/model/clock.ts';
import { file, type Handler, htmlDocument, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

export interface LoggedCertificate {
  names: string[];
  isExpired?: boolean;
}

export const CRT_SH_FAULTS = {
  overloaded: send(502, htmlDocument('502 Bad Gateway')),
  throttled: send(429, htmlDocument('429 Too Many Requests'), { 'retry-after': '60' }),
  /** A search that the database gave up on: a page, with status 200. */
  cancelled: send(200, htmlDocument('crt.sh | ERROR!', 'Sorry, something went wrong.')),
} satisfies Record<string, Handler>;

function rowOf({ names, isExpired }: LoggedCertificate, index: number): object {
  const time = (days: number): string =>
    new Date(Date.now() + (days - (isExpired ? 365 : 0)) * DAY_MS).toISOString().slice(0, 19);
  return {
    issuer_ca_id: 1,
    issuer_name: 'O=Testnet, CN=Testnet Intermediate',
    common_name: names[0],
    name_value: names.join('\n'),
    id: 1000 + index,
    entry_timestamp: `${time(-30)}.000`,
    not_before: time(-30),
    not_after: time(60),
    serial_number: (1000 + index).toString(16).padStart(32, '0'),
    result_count: names.length,
  };
}

/** crt.sh's JSON search. A name that it was told nothing of has one certificate, with www and mail. */
export class CrtShServer {
  readonly certificates = new Map<string, LoggedCertificate[]>();
  readonly faults = new Map<string, Handler>();
  /** The names searched for. */
  readonly searches: string[] = [];
  #listener: Listener | undefined;

  get environment(): Record<string, string> {
    return {
      BLUEFROG_CRTSH_URL: `http://${LOOPBACK}:${this.#listener?.port}/`,
      BLUEFROG_CRTSH_REQUESTS_PER_MINUTE: '60000',
    };
  }

  async start(): Promise<void> {
    const server = createServer((request, response) =>
      this.#answer(new URL(request.url ?? '', 'http://crt.test').searchParams)(request, response),
    );
    this.#listener = await listen(server);
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  #answer(query: URLSearchParams): Handler {
    if (query.get('output') !== 'json') return send(200, htmlDocument('crt.sh | Certificate Search'));
    const name = query.get('q')?.replace(/^%\./, '') ?? '';
    this.searches.push(name);
    const logged = this.certificates.get(name) ?? [{ names: [name, `www.${name}`, `mail.${name}`] }];
    const shown = logged.filter(({ isExpired }) => !isExpired || query.get('exclude') !== 'expired');
    return this.faults.get(name) ?? file('application/json', JSON.stringify(shown.map(rowOf)));
  }
}

export async function startCrtSh(): Promise<CrtShServer> {
  const server = new CrtShServer();
  await server.start();
  return server;
}
