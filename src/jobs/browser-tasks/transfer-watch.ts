import type { Browser, CDPSession, Protocol } from 'puppeteer-core';
import { browserSession, ignoreGone } from '../../datasources/net/browser/sessions.ts';
import type { Transfer } from '../../model/carbon.ts';
import { workerScriptSize } from './worker-script-size.ts';

/** Times are Chromium's, in seconds. */
interface Exchange {
  url: string;
  type: string;
  response: Protocol.Network.Response | null;
  start: number;
  end: number | null;
  isFromMemory: boolean;
  headerBytes: number;
  totalBytes: number;
  /** Several sessions may tell of one request, and each tells of every chunk. */
  chunks: Map<CDPSession, { sent: number; decoded: number }>;
}

function largest({ chunks }: Exchange, size: 'sent' | 'decoded'): number {
  return Math.max(0, ...chunks.values().map((sizes) => sizes[size]));
}

async function addUncountedBody(exchange: Exchange, requestId: string): Promise<void> {
  const { response, headerBytes, totalBytes, type } = exchange;
  const decoded = largest(exchange, 'decoded');
  if (!response || response.fromDiskCache || response.fromServiceWorker) return;
  const isUncounted =
    totalBytes === headerBytes && (type === 'Script' || (type === 'Other' && totalBytes === 0));
  if (!isUncounted || decoded === 0 || exchange.isFromMemory) return;
  const readBody = async (): Promise<Buffer> => {
    const { body, base64Encoded } = await Promise.any(
      exchange.chunks.keys().map((session) => session.send('Network.getResponseBody', { requestId })),
    );
    return Buffer.from(body, base64Encoded ? 'base64' : 'utf8');
  };
  exchange.totalBytes = headerBytes + (await workerScriptSize(response.headers, decoded, readBody));
}

/** Hears every frame and worker. A request may begin in one's session and end in another's. */
class TransferLog {
  readonly #exchanges: Exchange[] = [];
  readonly #hops = new Map<string, Exchange[]>();

  listen(session: CDPSession): void {
    const update = (id: string, change: (exchange: Exchange) => void): void => {
      const exchange = this.#hops.get(id)?.at(-1);
      if (exchange) change(exchange);
    };
    session.on('Network.requestWillBeSent', (event) => this.#begin(event));
    session.on('Network.responseReceived', ({ requestId, response }) =>
      update(requestId, (exchange) => this.#answer(exchange, response)),
    );
    session.on('Network.dataReceived', ({ requestId, encodedDataLength, dataLength }) =>
      update(requestId, ({ chunks }) => {
        const { sent = 0, decoded = 0 } = chunks.get(session) ?? {};
        chunks.set(session, { sent: sent + encodedDataLength, decoded: decoded + dataLength });
      }),
    );
    session.on('Network.requestServedFromCache', ({ requestId }) =>
      update(requestId, (exchange) => (exchange.isFromMemory = true)),
    );
    session.on('Network.loadingFinished', ({ requestId, timestamp, encodedDataLength }) =>
      update(requestId, (exchange) => {
        exchange.end = timestamp;
        exchange.totalBytes = Math.max(exchange.totalBytes, encodedDataLength);
        addUncountedBody(exchange, requestId).catch(ignoreGone);
      }),
    );
    session.on('Network.loadingFailed', ({ requestId, timestamp }) =>
      update(requestId, (exchange) => (exchange.end = timestamp)),
    );
    session.send('Network.enable').catch(ignoreGone);
  }

  transfers(): Transfer[] {
    const origin = this.#exchanges[0]?.start ?? 0;
    const since = (time: number): number => Math.max(0, Math.round((time - origin) * 1000));
    return this.#exchanges.map((exchange) => {
      const { url, type, response, start, end, headerBytes, totalBytes } = exchange;
      return {
        url,
        resourceType: type.toLowerCase(),
        statusCode: response?.status ?? null,
        transferBytes: totalBytes || headerBytes + largest(exchange, 'sent'),
        startMs: since(start),
        endMs: end === null ? null : since(Math.max(start, end)),
      };
    });
  }

  #begin(event: Protocol.Network.RequestWillBeSentEvent): void {
    const { requestId, request, redirectResponse, timestamp: start, type = 'Other' } = event;
    const { url } = request;
    const hops = this.#hops.get(requestId) ?? [];
    const isKnown = hops.some((hop) => hop.url === url && (!redirectResponse || hop.start === start));
    if (isKnown || !/^https?:/.test(url)) return;
    const previous = hops.at(-1);
    if (previous && redirectResponse) {
      this.#answer(previous, redirectResponse);
      previous.end = start;
    }
    const sizes = { headerBytes: 0, totalBytes: 0, chunks: new Map() };
    const exchange: Exchange = { url, type, response: null, isFromMemory: false, start, end: null, ...sizes };
    this.#hops.set(requestId, [...hops, exchange]);
    this.#exchanges.push(exchange);
  }

  #answer(exchange: Exchange, response: Protocol.Network.Response): void {
    exchange.response = response;
    exchange.headerBytes = Math.max(exchange.headerBytes, response.encodedDataLength);
  }
}

/** Call before the tab is made. Gives a way to read all that the browser has asked for since. */
export async function watchTransfers(browser: Browser): Promise<() => Transfer[]> {
  const log = new TransferLog();
  const { session, connection } = await browserSession(browser);
  connection.on('sessionattached', (attached) => log.listen(attached));
  // Puppeteer lets go of service workers, so these need a session of our own, from before they start.
  session.on('Target.attachedToTarget', ({ sessionId }) => {
    connection.session(sessionId)?.send('Runtime.runIfWaitingForDebugger').catch(ignoreGone);
  });
  await session.send('Target.setAutoAttach', {
    autoAttach: true,
    waitForDebuggerOnStart: true,
    flatten: true,
    filter: [{ type: 'service_worker' }],
  });
  return () => log.transfers();
}
