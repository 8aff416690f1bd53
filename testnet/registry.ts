import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer, type Socket } from 'node:net';
import { crc32 } from 'node:zlib';
import { type Handler, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';
import type { Testnet } from './testnet.ts';

export interface Holding {
  registrar: string;
  ianaId: number;
  registeredAt: string;
  changedAt: string;
  expiresAt: string;
  /** In EPP's spelling. */
  statuses: string[];
  nameServers: string[];
  /** With this the registry refers to the registrar, whose own record has this date. */
  registrarExpiresAt?: string;
}

/** Text or bytes to send before closing, or what to do with the socket instead. */
export type WhoisReply = string | Uint8Array | ((socket: Socket) => void);

export const REGISTRY_WHOIS_HOST = 'whois.nic.test';
/** Servers of one port are told apart by address, so the registrar's needs `openRegistrarWhois`. */
export const REGISTRAR_WHOIS_HOST = 'whois.registrar.test';

const REGISTRARS = ['Lily Pad Names Ltd', 'Marsh Domains GmbH', 'Heron Registrar, Inc.'];
const DAY_MS = 86_400_000;
const TERMS = 'The data is available for lawful use only, and we may limit access to it.';

/** The same for a name all year. */
export function usualHolding(name: string): Holding {
  const seed = crc32(name);
  const year = new Date().getUTCFullYear();
  const anniversary = (years: number): string =>
    new Date(Date.UTC(year + years, 2, 1, 9) + (seed % 300) * DAY_MS).toISOString();
  return {
    registrar: REGISTRARS[seed % REGISTRARS.length] ?? '',
    ianaId: 9001 + (seed % REGISTRARS.length),
    registeredAt: anniversary(-2 - (seed % 19)),
    changedAt: anniversary(-1),
    expiresAt: anniversary(1),
    statuses: ['clientTransferProhibited'],
    nameServers: [`ns1.${name}`, `ns2.${name}`],
  };
}

function rdapJson(status: number, body: object): Handler {
  return send(status, JSON.stringify(body), { 'content-type': 'application/rdap+json' });
}

function rdapRecord(name: string, holding: Holding, referral: string | null): object {
  const event = (eventAction: string, eventDate: string): object => ({ eventAction, eventDate });
  return {
    rdapConformance: ['rdap_level_0'],
    objectClassName: 'domain',
    ldhName: name.toUpperCase(),
    status: holding.statuses.map((status) =>
      status === 'ok' ? 'active' : status.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
    ),
    events: [
      event('last update of RDAP database', new Date().toISOString()),
      event('registration', holding.registeredAt),
      event('last changed', holding.changedAt),
      event('expiration', holding.expiresAt),
    ],
    entities: [
      {
        objectClassName: 'entity',
        roles: ['registrar'],
        publicIds: [{ type: 'IANA Registrar ID', identifier: String(holding.ianaId) }],
        vcardArray: [
          'vcard',
          [
            ['version', {}, 'text', '4.0'],
            ['fn', {}, 'text', holding.registrar],
          ],
        ],
      },
    ],
    nameservers: holding.nameServers.map((host) => ({
      objectClassName: 'nameserver',
      ldhName: host.toUpperCase(),
    })),
    links: referral ? [{ rel: 'related', type: 'application/rdap+json', href: referral }] : [],
  };
}

function whoisRecord(name: string, holding: Holding, isRegistrar: boolean): string {
  const lines = [
    `Domain Name: ${name.toUpperCase()}`,
    `Registrar WHOIS Server: ${holding.registrarExpiresAt ? REGISTRAR_WHOIS_HOST : ''}`,
    `Updated Date: ${holding.changedAt}`,
    `Creation Date: ${holding.registeredAt}`,
    isRegistrar
      ? `Registrar Registration Expiration Date: ${holding.registrarExpiresAt}`
      : `Registry Expiry Date: ${holding.expiresAt}`,
    `Registrar: ${holding.registrar}`,
    `Registrar IANA ID: ${holding.ianaId}`,
    ...holding.statuses.map((status) => `Domain Status: ${status} https://icann.org/epp#${status}`),
    ...holding.nameServers.map((host) => `Name Server: ${host.toUpperCase()}`),
  ];
  return `${lines.map((line) => `   ${line}\r\n`).join('')}\r\n${TERMS}\r\n`;
}

/** IANA, a registry and a registrar, by RDAP and by WHOIS. Every name is registered until `holdings` says otherwise. */
export class Registry {
  /** Null is a name that nobody has registered. */
  readonly holdings = new Map<string, Holding | null>();
  /** In the bootstrap file. */
  rdapSuffixes = ['test'];
  /** Top-level domains for which IANA names no WHOIS server. */
  withoutWhois: string[] = [];
  /** Replies in place of the usual ones, by path and by query line. */
  readonly rdapReplies = new Map<string, Handler>();
  readonly whoisReplies = new Map<string, WhoisReply>();
  /** Every path and query line since this was last emptied; null keeps no record. */
  queries: string[] | null = null;
  readonly ports = { rdap: 0, registrarRdap: 0, whois: 0 };
  readonly #net: Testnet;
  readonly #listeners: Listener[] = [];

  private constructor(net: Testnet) {
    this.#net = net;
  }

  static async start(net: Testnet): Promise<Registry> {
    const registry = new Registry(net);
    for (const server of ['rdap', 'registrarRdap'] as const) {
      const listener = await listen(
        createHttpServer((request, response) => registry.#serveRdap(request, response)),
      );
      registry.#listeners.push(listener);
      registry.ports[server] = listener.port;
    }
    await registry.#openWhois(REGISTRY_WHOIS_HOST, LOOPBACK, false);
    return registry;
  }

  /** Enough for RDAP, which answers for every name under .test. */
  get environment(): Record<string, string> {
    return {
      BLUEFROG_RDAP_BOOTSTRAP_URL: `http://${LOOPBACK}:${this.ports.rdap}/rdap/dns.json`,
      BLUEFROG_RDAP_UNLISTED_SERVERS: 'none',
      BLUEFROG_WHOIS_IANA_SERVER: `${LOOPBACK}:${this.ports.whois}`,
      BLUEFROG_REGISTRY_REQUESTS_PER_MINUTE: '60000',
    };
  }

  /** The entry for BLUEFROG_PORT_MAP, without which the registry's WHOIS server is not reached. */
  get portMapping(): string {
    return `43:${this.ports.whois}`;
  }

  openRegistrarWhois(address: string): Promise<void> {
    return this.#openWhois(REGISTRAR_WHOIS_HOST, address, true);
  }

  async close(): Promise<void> {
    await Promise.all(this.#listeners.splice(0).map((listener) => listener.close()));
  }

  #holding(name: string): Holding | null {
    const holding = this.holdings.get(name);
    return holding === undefined ? usualHolding(name) : holding;
  }

  #serveRdap(request: IncomingMessage, response: ServerResponse): void {
    const path = request.url ?? '';
    this.queries?.push(path);
    (this.rdapReplies.get(path) ?? this.#usualRdap(path))(request, response);
  }

  #usualRdap(path: string): Handler {
    if (path === '/rdap/dns.json') {
      const services = [[this.rdapSuffixes, [`http://${LOOPBACK}:${this.ports.rdap}/registry/`]]];
      return rdapJson(200, { version: '1.0', publication: new Date().toISOString(), services });
    }
    const [, side, name] = /^\/(registry|registrar)\/domain\/([\w.-]+)$/.exec(path) ?? [];
    if (name === undefined) return rdapJson(400, { errorCode: 400, title: 'Bad request' });
    const holding = this.#holding(name.toLowerCase());
    if (holding === null) return rdapJson(404, { errorCode: 404, title: 'Not found' });
    const { registrarExpiresAt } = holding;
    if (registrarExpiresAt === undefined) return rdapJson(200, rdapRecord(name, holding, null));
    if (side === 'registrar')
      return rdapJson(200, rdapRecord(name, { ...holding, expiresAt: registrarExpiresAt }, null));
    const referral = `http://${LOOPBACK}:${this.ports.registrarRdap}/registrar/domain/${name}`;
    return rdapJson(200, rdapRecord(name, holding, referral));
  }

  async #openWhois(host: string, address: string, isRegistrar: boolean): Promise<void> {
    const server = createServer((socket) => {
      let received = '';
      socket.on('data', function read(chunk) {
        received += chunk.toString();
        if (!received.includes('\r\n')) return;
        socket.off('data', read);
        answer(socket, received.slice(0, received.indexOf('\r\n')));
      });
    });
    const answer = (socket: Socket, query: string): void => {
      this.queries?.push(query);
      const reply =
        (isRegistrar ? undefined : this.whoisReplies.get(query)) ?? this.#usualWhois(query, isRegistrar);
      if (typeof reply === 'function') reply(socket);
      else socket.end(reply);
    };
    const listener = await listen(server, address, this.ports.whois);
    this.#listeners.push(listener);
    this.ports.whois = listener.port;
    this.#net.dns.set(host, [{ name: host, type: 'A', ttl: 300, data: address }]);
  }

  #usualWhois(query: string, isRegistrar: boolean): string {
    if (!query.includes('.')) {
      const server = this.withoutWhois.includes(query) ? '' : REGISTRY_WHOIS_HOST;
      return `% IANA WHOIS server\n\ndomain:       ${query.toUpperCase()}\n\nwhois:        ${server}\n\nstatus:       ACTIVE\ncreated:      1985-01-01\nsource:       IANA\n`;
    }
    const [, form, name = ''] = /^(-T dn,ace |domain |--charset=utf-8 )?([\w.-]+)(?:\/e)?$/.exec(query) ?? [];
    // As DENIC does for punycode without its flags.
    if (name === '' || (/^xn--.*\.de$/.test(name) && !form)) return `Domain: ${name}\nStatus: invalid\n`;
    const holding = this.#holding(name);
    return holding
      ? whoisRecord(name, holding, isRegistrar)
      : `No match for "${name.toUpperCase()}".\r\n\r\n${TERMS}\r\n`;
  }
}
