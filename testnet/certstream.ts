import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

export const STREAM_PATHS = ['/', '/full-stream', '/domains-only'] as const;
export type StreamPath = (typeof STREAM_PATHS)[number];

const LOG = 'https://ct.log.test/2027h1';
const FILLER_DER = Buffer.alloc(1300, 0x30).toString('base64');

function party(CN: string | null, O: string | null): object {
  return { C: O && 'US', CN, L: null, O, OU: null, ST: null, aggregated: `/CN=${CN}`, email_address: null };
}

/** A message with the fields, and about the size, that certstream-server-go gives it. */
export function certificateMessage(
  path: StreamPath,
  hosts: string[],
  index: number,
  seenMs = Date.now(),
): string {
  if (path === '/domains-only') return JSON.stringify({ data: hosts, message_type: 'dns_entries' });
  const hash = createHash('sha256').update(String(index)).digest('hex').toUpperCase();
  const sha256 = hash.replace(/..\B/g, '$&:');
  const sha1 = sha256.slice(0, 59);
  const seconds = Math.floor(seenMs / 1000);
  const leaf = {
    all_domains: hosts,
    extensions: {
      authorityInfoAccess: 'URI:http://r11.i.authority.test/',
      authorityKeyIdentifier: `keyid:${sha1}`,
      basicConstraints: 'CA:FALSE',
      keyUsage: 'Digital Signature, Key Encipherment',
      subjectAltName: hosts.map((host) => `DNS:${host}`).join(', '),
      subjectKeyIdentifier: `keyid:${sha1}`,
    },
    ...{ fingerprint: sha1, sha1, sha256, serial_number: hash.slice(0, 36) },
    ...{ not_before: seconds, not_after: seconds + 90 * 86_400, signature_algorithm: 'sha256, rsa' },
    ...{ subject: party(hosts[0] ?? null, null), issuer: party('R11', 'Testnet Authority'), is_ca: false },
  };
  const full = path === '/full-stream' && {
    leaf_cert: { ...leaf, as_der: FILLER_DER },
    chain: [{ ...leaf, all_domains: ['authority.test'], is_ca: true, as_der: FILLER_DER }],
  };
  const data = {
    cert_index: index,
    cert_link: `${LOG}/ct/v1/get-entries?start=${index}&end=${index}`,
    leaf_cert: leaf,
    seen: seenMs / 1000,
    source: { name: "Testnet '2027h1'", url: LOG },
    update_type: index % 2 === 0 ? 'PrecertLogEntry' : 'X509LogEntry',
    ...full,
  };
  return JSON.stringify({ data, message_type: 'certificate_update' });
}

/** A CertStream server with its three streams. As with the real ones, a client misses what it was away for. */
export class CertStreamServer {
  readonly clients = new Map<WebSocket, StreamPath>();
  connections = 0;
  pings = 0;
  port = 0;
  readonly #sockets = new Set<Duplex>();
  #listener: Listener | null = null;
  #index = 0;

  get environment(): Record<string, string> {
    return { BLUEFROG_CERTSTREAM_URL: this.url('/') };
  }

  url(path: string): string {
    return `ws://${LOOPBACK}:${this.port}${path}`;
  }

  /** On the same port as before, if it has run already. */
  async start(tls?: ServerOptions): Promise<this> {
    const sockets = new WebSocketServer({ noServer: true });
    const server = (tls ? createSecureServer(tls) : createServer()).on('upgrade', (request, socket, head) => {
      const path = STREAM_PATHS.find((known) => known === request.url);
      if (path === undefined) return void socket.end('HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n');
      sockets.handleUpgrade(request, socket, head, (client) => {
        this.connections++;
        this.#sockets.add(socket.on('close', () => this.#sockets.delete(socket)));
        this.clients.set(client, path);
        client.on('ping', () => this.pings++).on('error', () => client.terminate());
        client.on('close', () => this.clients.delete(client));
      });
    });
    this.#listener = await listen(server, LOOPBACK, this.port);
    this.port = this.#listener.port;
    return this;
  }

  announce(hosts: string[], seenMs?: number): void {
    const index = this.#index++;
    for (const [client, path] of this.clients) client.send(certificateMessage(path, hosts, index, seenMs));
  }

  sendRaw(message: string | Buffer): void {
    for (const client of this.clients.keys()) client.send(message, { binary: false });
  }

  inOneWrite(send: () => void): void {
    for (const socket of this.#sockets) socket.cork();
    send();
    for (const socket of this.#sockets) socket.uncork();
  }

  async close(): Promise<void> {
    await this.#listener?.close();
    this.#listener = null;
    this.clients.clear();
  }
}
