import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSecureContext, type SecureContext } from 'node:tls';
import type { Answer } from 'dns-packet';
import { Authority, type CertificateOptions } from './authority.ts';
import { DnsServer } from './dns-server.ts';
import { type Handler, originOf, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

/** Scans may reach these addresses, but only the first has listeners unless a test adds more. */
export const CLOSED_ADDRESS = '127.0.0.3';
export const SPARE_ADDRESS = '127.0.0.4';
/** Loopback too, but outside the allowed networks: for seeing the guard refuse. */
export const FORBIDDEN_ADDRESS = '127.0.0.2';

export interface Site {
  name: string;
  handler: Handler;
  /** Where DNS points; default the testnet's own web servers. */
  address?: string;
  /** False leaves the www host out of DNS. */
  www?: boolean;
  /** False refuses the TLS handshake. */
  certificate?: CertificateOptions | false;
  /** More DNS records, for the name or any beneath it. */
  records?: Answer[];
}

/** A small internet on loopback: a resolver, a certificate authority, and HTTP and HTTPS servers. */
export class Testnet {
  readonly dns = new DnsServer();
  readonly authority: Authority;
  /** Every URL asked for since this was last emptied; null keeps no record. */
  requests: string[] | null = null;
  readonly ports = { http: 0, https: 0 };
  readonly #folder: string;
  readonly #hosts = new Map<string, { site: Site; context?: Promise<SecureContext> }>();
  readonly #shared = new Map<string, Promise<SecureContext>>();
  readonly #listeners: Listener[] = [];

  private constructor(authority: Authority, folder: string) {
    this.authority = authority;
    this.#folder = folder;
  }

  static async start(): Promise<Testnet> {
    const net = new Testnet(await Authority.create(), await mkdtemp(join(tmpdir(), 'bluefrog-testnet-')));
    await writeFile(net.#caFile, net.authority.rootPem);
    await net.dns.start();
    await net.openWeb();
    return net;
  }

  /** The ordinary settings that send Blue Frog here. */
  get environment(): Record<string, string> {
    return {
      BLUEFROG_DNS_SERVERS: `${LOOPBACK}:${this.dns.port}`,
      BLUEFROG_ALLOW_NETWORKS: [LOOPBACK, CLOSED_ADDRESS, SPARE_ADDRESS]
        .map((address) => `${address}/32`)
        .join(),
      BLUEFROG_PORT_MAP: `80:${this.ports.http},443:${this.ports.https}`,
      NODE_EXTRA_CA_CERTS: this.#caFile,
    };
  }

  /** Adds sites, or replaces those of the same name. */
  add(...sites: Site[]): void {
    for (const site of sites) {
      const { name, address = LOOPBACK, www = true, records = [] } = site;
      const own: Answer[] = [{ name, type: 'A', ttl: 300, data: address }];
      if (www) own.push({ name: `www.${name}`, type: 'CNAME', ttl: 300, data: name });
      const replaced = this.#hosts.get(name)?.site.records ?? [];
      for (const host of [`www.${name}`, ...replaced.map((record) => record.name)]) this.dns.set(host, []);
      for (const [host, answers] of Map.groupBy([...own, ...records], (record) => record.name))
        this.dns.set(host, answers);
      const entry = { site };
      this.#hosts.set(name, entry).set(`www.${name}`, entry);
    }
  }

  /** Starts the web servers on an address, on the same ports as before if they have run already. */
  async openWeb(address = LOOPBACK, schemes: ('http' | 'https')[] = ['http', 'https']): Promise<void> {
    const serve: Handler = (request, response) => {
      this.requests?.push(originOf(request) + request.url);
      const host = request.headers.host?.replace(/:\d+$/, '') ?? '';
      (this.#hosts.get(host)?.site.handler ?? send(404, 'No such site'))(request, response);
    };
    const SNICallback = (host: string, done: (error: Error | null, context?: SecureContext) => void): void =>
      void this.#contextFor(host).then((context) => done(null, context), done);
    for (const scheme of schemes) {
      const server = scheme === 'http' ? createHttpServer(serve) : createHttpsServer({ SNICallback }, serve);
      const listener = await listen(server, address, this.ports[scheme]);
      this.ports[scheme] = listener.port;
      this.#listeners.push(listener);
    }
  }

  /** Certificates are otherwise issued at the first handshake, which would count against whoever comes first. */
  async issueCertificates(): Promise<void> {
    for (const [host, { site }] of this.#hosts) if (site.certificate !== false) await this.#contextFor(host);
  }

  /** Takes every site off the air, as a failure of the scanner's own network would. */
  async closeWeb(): Promise<void> {
    await Promise.all(this.#listeners.splice(0).map((listener) => listener.close()));
  }

  async close(): Promise<void> {
    await Promise.all([
      this.closeWeb(),
      this.dns.close(),
      rm(this.#folder, { recursive: true, force: true }),
    ]);
  }

  get #caFile(): string {
    return join(this.#folder, 'ca.pem');
  }

  async #contextFor(host: string): Promise<SecureContext> {
    const entry = this.#hosts.get(host);
    if (entry === undefined || entry.site.certificate === false)
      throw new Error(`No certificate for ${host}`);
    const { name, certificate } = entry.site;
    const options = { names: [name, `www.${name}`], ...certificate };
    // Sites with the same options and names share one certificate, as customers of one host do.
    const key = JSON.stringify(options);
    entry.context ??=
      (certificate?.names && this.#shared.get(key)) ??
      this.authority.issue(options).then(createSecureContext);
    if (certificate?.names) this.#shared.set(key, entry.context);
    return entry.context;
  }
}
