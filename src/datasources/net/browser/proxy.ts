import { once, setMaxListeners } from 'node:events';
import {
  Agent,
  createServer,
  type IncomingMessage,
  request as httpRequest,
  type ServerResponse,
  validateHeaderName,
  validateHeaderValue,
} from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { type Dialer, hostOf, type Lookups, portOf } from '../dialer.ts';

const HOST = '127.0.0.1';
const MAX_CONNECTIONS = 512;
/** Chromium's own limit. */
const MAX_HEADER_BYTES = 256 * 1024;
const HOP_BY_HOP = /^(?:connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade)$/i;

/** The headers to pass on, in their order and case, without those that Node would refuse to write. */
function endToEnd({ rawHeaders }: IncomingMessage): string[] {
  return rawHeaders.flatMap((name, index) => {
    if (index % 2 === 1 || HOP_BY_HOP.test(name)) return [];
    const value = rawHeaders[index + 1] ?? '';
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      return [name, value];
    } catch {
      return [];
    }
  });
}

/**
 * One browser's only way out. It passes bytes as they come, without pacing, buffering or decoding, since
 * Lighthouse measures them. It never makes up a reply, which would be taken for the site's.
 */
export class BrowserProxy {
  readonly #dialer: Dialer;
  readonly #onBytes: (count: number) => void;
  readonly #server = createServer({
    maxHeaderSize: MAX_HEADER_BYTES,
    requestTimeout: 0,
    keepAliveTimeout: 0,
  });
  readonly #agent = new Agent({ keepAlive: true });
  readonly #lookups: Lookups = new Map();
  readonly #sockets = new Set<Duplex>();
  readonly #closed = new AbortController();

  /** `onBytes` is told of what sites send. */
  constructor(dialer: Dialer, onBytes: (count: number) => void) {
    this.#dialer = dialer;
    this.#onBytes = onBytes;
    setMaxListeners(0, this.#closed.signal);
    this.#agent.createConnection = ({ host, port }, done) => {
      this.#dial(host ?? '', Number(port)).then(
        (socket) => done?.(null, socket),
        (error: Error) => (done as (error: Error) => void)(error),
      );
      return undefined;
    };
    this.#server.maxConnections = MAX_CONNECTIONS;
    this.#server
      .on('connection', (socket) => this.#keep(socket))
      .on('request', (request, response) => this.#forward(request, response))
      .on('connect', (request, client, head) => void this.#tunnel(request, client, head));
  }

  /** Gives the address as `host:port`. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, HOST), 'listening');
    return `${HOST}:${(this.#server.address() as AddressInfo).port}`;
  }

  async close(): Promise<void> {
    this.#closed.abort();
    for (const socket of this.#sockets) socket.destroy();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #keep(socket: Duplex): void {
    this.#sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => this.#sockets.delete(socket));
    if (this.#closed.signal.aborted) socket.destroy();
  }

  async #dial(host: string, port: number): Promise<Socket> {
    const options = { signal: this.#closed.signal, lookups: this.#lookups };
    const socket = await this.#dialer.connect(host, port, options);
    this.#keep(socket);
    return socket;
  }

  #relay(from: Duplex | IncomingMessage, to: Duplex | ServerResponse): void {
    from.on('data', (chunk: Buffer) => this.#onBytes(chunk.length)).pipe(to);
  }

  /** HTTPS, and websockets of both schemes. */
  async #tunnel(request: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    let site: Socket;
    try {
      const url = new URL(`https://${request.url}`);
      site = await this.#dial(hostOf(url), portOf(url));
    } catch {
      // Chromium never shows a page the answer to a CONNECT.
      client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
      return;
    }
    if (client.destroyed) return void site.destroy();
    client.on('close', () => site.destroy());
    site.on('error', () => client.destroy());
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    site.write(head);
    client.pipe(site);
    this.#relay(site, client);
  }

  /** Plain HTTP. */
  #forward(request: IncomingMessage, response: ServerResponse): void {
    const fail = (): void => void response.destroy();
    const [, origin = '', path] = /^(http:\/\/[^/]+)(\/.*)$/.exec(request.url ?? '') ?? [];
    try {
      const url = new URL(origin);
      const onward = httpRequest({
        agent: this.#agent,
        host: hostOf(url),
        port: portOf(url),
        method: request.method,
        path,
        headers: endToEnd(request),
        maxHeaderSize: MAX_HEADER_BYTES,
        // As lenient as a browser. The reply is framed afresh, so nothing can be smuggled through.
        insecureHTTPParser: true,
      });
      onward.on('error', fail).on('upgrade', fail);
      onward.on('response', (reply) => {
        reply.on('error', fail);
        try {
          response.sendDate = false;
          response.writeHead(reply.statusCode ?? 0, endToEnd(reply)).flushHeaders();
          this.#relay(reply, response);
        } catch {
          fail();
        }
      });
      response.on('close', () => response.writableFinished || onward.destroy());
      request.pipe(onward);
    } catch {
      fail();
    }
  }
}
