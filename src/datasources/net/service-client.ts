import { type IncomingMessage, request } from 'node:http';
import type { Socket } from 'node:net';
import { untilAborted, withDeadline } from '../../model/abort.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Reply, ReplyHeaders } from '../../model/reply.ts';
import { type Dialer, type DialOptions, hostOf, portOf } from './dialer.ts';
import { socketFailure } from './failures.ts';
import { readBody } from './read-body.ts';

export interface ServiceRequest {
  signal: AbortSignal;
  timeoutSeconds: number;
  maxBytes: number;
  /** True only for a URL from the operator's settings, which may then be on a private network. */
  isTrusted: boolean;
  headers?: Record<string, string>;
  /** With a body the request is a POST, and is not redirected. */
  body?: string;
  /** In place of GET or POST. */
  method?: string;
}

export type ServiceReply = Pick<Reply, 'url' | 'status' | 'headers' | 'body'>;

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/** Calls outside services through the dialer. Unlike a scanned site, a service must have a sound certificate. */
export class ServiceClient {
  readonly #dialer: Dialer;
  readonly #userAgent: string;

  constructor(dialer: Dialer, userAgent: string) {
    this.#dialer = dialer;
    this.#userAgent = userAgent;
  }

  /** Resolves with a whole reply of any status, or throws a ScanFailure. The caller does the pacing. */
  fetch(url: URL, options: ServiceRequest): Promise<ServiceReply> {
    const { timeoutSeconds } = options;
    const overdue = (): Error =>
      new ScanFailure('http-timeout', `${url.host} did not answer within ${timeoutSeconds} s.`);
    return withDeadline(options.signal, timeoutSeconds * 1000, overdue, async (signal) => {
      let step = { ...options, signal };
      for (let hops = 0, at = url; hops <= MAX_REDIRECTS; hops++) {
        const reply = await this.#exchange(at, step);
        const location =
          REDIRECTS.includes(reply.status) && options.body === undefined && reply.headers.location;
        if (!location) return reply;
        const next = URL.parse(location, at.href);
        if (next === null || (next.protocol !== 'https:' && next.protocol !== at.protocol)) {
          throw new ScanFailure('redirect-invalid', `${at.host} redirects to an address that is not https.`);
        }
        // Neither the operator's trust nor their credentials follow a redirect to another origin.
        if (next.origin !== at.origin)
          step = { ...step, isTrusted: false, headers: { accept: step.headers?.accept ?? '*/*' } };
        at = next;
      }
      throw new ScanFailure(
        'redirect-loop',
        `${url.host} was still redirecting after ${MAX_REDIRECTS} hops.`,
      );
    });
  }

  /** For a protocol that begins as HTTP. */
  async connect(url: URL, options: DialOptions): Promise<Socket> {
    if (url.protocol === 'http:') return this.#dialer.connectTo(url, options);
    const socket = await this.#dialer.connectTls(hostOf(url), portOf(url), {
      ...options,
      alpn: ['http/1.1'],
    });
    if (socket.authorized) return socket;
    socket.destroy();
    const cause = String(socket.authorizationError);
    throw new ScanFailure('tls-handshake', `The certificate of ${url.host} does not verify (${cause}).`);
  }

  async #exchange(
    url: URL,
    { signal, isTrusted, maxBytes, headers, body, method }: ServiceRequest,
  ): Promise<ServiceReply> {
    const socket = await this.connect(url, { signal, isTrusted });
    try {
      const outgoing = request({
        createConnection: () => socket,
        method: method ?? (body === undefined ? 'GET' : 'POST'),
        path: url.pathname + url.search,
        headers: { host: url.host, 'user-agent': this.#userAgent, 'accept-encoding': 'gzip', ...headers },
        signal,
      });
      const answered = new Promise<IncomingMessage>((resolve, reject) =>
        outgoing.on('response', resolve).on('error', reject).end(body),
      );
      const response = await untilAborted(answered, signal);
      const read = await readBody(response, maxBytes, signal);
      if (read.truncated)
        throw new ScanFailure(read.truncated.code, `${url.host}: ${read.truncated.message}`);
      return {
        url: url.href,
        status: response.statusCode ?? 0,
        headers: response.headers as ReplyHeaders,
        body: read.body,
      };
    } catch (error) {
      signal.throwIfAborted();
      throw socketFailure(error, url.host);
    } finally {
      socket.destroy();
    }
  }
}
