import { Agent, type ClientRequestArgs, type IncomingMessage, request } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { withDeadline } from '../../model/abort.ts';
import { codeOf } from '../../model/errors.ts';
import type { Reply, ReplyHeaders } from '../../model/reply.ts';
import type { Settings } from '../../model/settings.ts';
import { type Dialer, hostOf, type Lookups, portOf } from './dialer.ts';
import { socketFailure, type Stage, timeoutAt } from './failures.ts';
import { isMendable, withMendedHead } from './mended-head.ts';
import { type Pacer, retryAfterMs } from './pacer.ts';
import { readBody } from './read-body.ts';

export interface HttpParts {
  dialer: Dialer;
  pacer: Pacer;
  settings: Pick<Settings, 'userAgent' | 'networkTimeoutSeconds'>;
}

export interface GetOptions {
  signal: AbortSignal;
  maxBytes: number;
  cookie?: string;
}

type Method = 'GET' | 'OPTIONS';
type Dial = () => Promise<Duplex>;

interface Progress {
  stage: Stage;
  /** The connection beneath, once the request has been repeated to mend its reply's head. */
  mended: { socket?: Socket } | null;
}

const MAX_HEADER_BYTES = 256 * 1024;

/** Keeps connections alive, and gets each new one from the request's own `dial`. */
class DialingAgent extends Agent {
  override createConnection(
    options: ClientRequestArgs,
    done?: (error: Error | null, socket: Duplex) => void,
  ): undefined {
    (options as { dial: Dial }).dial().then(
      (socket) => done?.(null, socket),
      (error: Error) => done?.(error, undefined as never),
    );
  }
}

/** Paced, capped GET and OPTIONS requests through the dialer, sharing look-ups and connections until closed. */
export class HttpSession {
  readonly lookups: Lookups = new Map();
  readonly #parts: HttpParts;
  readonly #plain = new DialingAgent({ keepAlive: true });
  readonly #secure = new DialingAgent({ keepAlive: true });

  constructor(parts: HttpParts) {
    this.#parts = parts;
  }

  /** One request; redirects are the caller's. Throws a ScanFailure when no status arrived. */
  get(url: URL, options: GetOptions): Promise<Reply> {
    return this.#exchange('GET', url, options);
  }

  /** As `get`, but asks which methods the URL allows. */
  options(url: URL, options: GetOptions): Promise<Reply> {
    return this.#exchange('OPTIONS', url, options);
  }

  close(): void {
    this.#plain.destroy();
    this.#secure.destroy();
  }

  async #exchange(method: Method, url: URL, options: GetOptions): Promise<Reply> {
    const { pacer, settings } = this.#parts;
    const host = hostOf(url);
    await pacer.waitTurn(host, options.signal);

    const progress: Progress = { stage: 'reply', mended: null };
    const overdue = (): Error => timeoutAt(progress.stage, host, settings.networkTimeoutSeconds);
    const started = performance.now();
    const reply = await withDeadline(
      options.signal,
      settings.networkTimeoutSeconds * 1000,
      overdue,
      async (signal) => {
        const response = await this.#send(method, url, options.cookie, signal, progress);
        const { statusCode: status = 0 } = response;
        const socket = progress.mended?.socket ?? response.socket;
        const { 'set-cookie': setCookies = [], ...headers } = response.headers;
        const head = {
          url: url.href,
          status,
          headers: headers as ReplyHeaders,
          setCookies,
          hasMendedHead: progress.mended !== null,
          firstByteMs: Math.round(performance.now() - started),
          ipAddress: socket.remoteAddress ?? null,
          certificateError:
            socket instanceof TLSSocket && !socket.authorized ? String(socket.authorizationError) : null,
        };
        const body = await readBody(response, options.maxBytes, signal);
        return { ...head, ...body, elapsedMs: Math.round(performance.now() - started) };
      },
    );
    options.signal.throwIfAborted();

    const retryAfter = reply.headers['retry-after'];
    if (reply.status === 429 || (reply.status === 503 && retryAfter))
      pacer.hold(host, retryAfterMs(retryAfter));
    return reply;
  }

  async #send(
    method: Method,
    url: URL,
    cookie: string | undefined,
    signal: AbortSignal,
    progress: Progress,
  ): Promise<IncomingMessage> {
    const { dialer, settings } = this.#parts;
    const [host, port, isSecure] = [hostOf(url), portOf(url), url.protocol === 'https:'];
    const dialOptions = {
      signal,
      lookups: this.lookups,
      onStage: (stage: Stage) => (progress.stage = stage),
    };
    const dial: Dial = async () => {
      const socket = await (isSecure
        ? dialer.connectTls(host, port, { ...dialOptions, alpn: ['http/1.1'] })
        : dialer.connect(host, port, dialOptions));
      progress.stage = 'reply';
      return progress.mended ? withMendedHead((progress.mended.socket = socket), MAX_HEADER_BYTES) : socket;
    };
    const headers = {
      host: url.host,
      'user-agent': settings.userAgent,
      accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
      'accept-encoding': 'gzip, deflate, br',
      ...(cookie && { cookie }),
    };
    const outgoing = request({
      ...{ method, host, port, path: url.pathname + url.search, headers, dial },
      agent: progress.mended ? new DialingAgent() : isSecure ? this.#secure : this.#plain,
      // Live sites send headers that the strict parser refuses. We pass nothing on, so nothing can be smuggled.
      insecureHTTPParser: true,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
    try {
      return await new Promise<IncomingMessage>((resolve, reject) => {
        outgoing.on('response', resolve).on('error', reject).end();
        // The signal is this exchange's own, so the listener goes with it. It also ends the reading of the body.
        const abort = (): void => {
          outgoing.destroy();
          reject(signal.reason as Error);
        };
        signal.addEventListener('abort', abort, { once: true });
      });
    } catch (error) {
      signal.throwIfAborted();
      if (progress.mended === null && isMendable(error)) {
        progress.mended = {};
        return this.#send(method, url, cookie, signal, progress);
      }
      // The server may close an idle connection just as we reuse it.
      if (outgoing.reusedSocket && codeOf(error) === 'ECONNRESET')
        return this.#send(method, url, cookie, signal, progress);
      throw socketFailure(error, host);
    }
  }
}
