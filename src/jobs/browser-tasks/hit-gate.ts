import type { Browser, CDPSession, Protocol } from 'puppeteer-core';
import { type DecodedRequest, decodeRequest, vendorOf } from '../../analysis/tags/vendors.ts';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** One tab's side of the gate. */
export interface GateListener {
  letThrough: boolean;
  contextId: string | undefined;
  mainFrameId: string;
  hasFrame(frameId: string): boolean;
  record(decoded: DecodedRequest, request: Protocol.Network.Request, frameId: string): void;
}

const MAX_BODY_BYTES = 1_000_000;
const PIXEL = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

function bodyOf({ postDataEntries = [] }: Protocol.Network.Request): string {
  const chunks = postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
  return Buffer.concat(chunks).toString('utf8', 0, MAX_BODY_BYTES);
}

/** As a collector would answer, so that the tag neither retries nor falls back on another transport. */
function localReply(
  { requestId, request, resourceType }: Paused,
  vendor: string,
): Protocol.Fetch.FulfillRequestRequest {
  const asked = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]));
  const isImage = resourceType === 'Image';
  const body = isImage ? PIXEL : btoa(vendorOf(vendor)?.reply ?? '');
  const headers = {
    'content-type': isImage ? 'image/gif' : resourceType === 'Script' ? 'text/javascript' : 'text/plain',
    'access-control-allow-origin': asked.get('origin') ?? '*',
    'access-control-allow-credentials': 'true',
    'access-control-allow-headers': asked.get('access-control-request-headers') ?? '*',
    'cache-control': 'no-store',
  };
  const responseHeaders = Object.entries(headers).map(([name, value]) => ({ name, value }));
  return { requestId, responseCode: 200, responseHeaders, body };
}

/**
 * Pauses every request of a browser. A tab's own interception would miss service workers, and the
 * beacons that a page sends as it closes.
 */
export class HitGate {
  static readonly #gates = new WeakMap<Browser, Promise<HitGate>>();
  readonly #session: CDPSession;
  readonly #listeners: GateListener[] = [];

  private constructor(session: CDPSession) {
    this.#session = session;
    // A request may be cancelled while it is paused, and answering it then fails.
    session.on('Fetch.requestPaused', (paused) => void this.#decide(paused).catch(() => undefined));
  }

  static of(browser: Browser): Promise<HitGate> {
    const gate = HitGate.#gates.get(browser) ?? HitGate.#open(browser);
    HitGate.#gates.set(browser, gate);
    return gate;
  }

  static async #open(browser: Browser): Promise<HitGate> {
    const gate = new HitGate(await browser.target().createCDPSession());
    await gate.#session.send('Fetch.enable');
    return gate;
  }

  add(listener: GateListener): void {
    this.#listeners.push(listener);
  }

  async #listenerFor(frameId: string): Promise<GateListener | undefined> {
    const byFrame = this.#listeners.find((listener) => listener.hasFrame(frameId));
    if (byFrame) return byFrame;
    // A worker has no frame, but is a target in some tab's context.
    const found = await this.#session.send('Target.getTargetInfo', { targetId: frameId }).catch(() => null);
    const inContext = (id: string | undefined): GateListener | undefined =>
      this.#listeners.findLast(({ contextId }) => contextId === id);
    return found ? (inContext(found.targetInfo.browserContextId) ?? inContext(undefined)) : undefined;
  }

  async #decide(paused: Paused): Promise<void> {
    const { requestId, request, frameId, resourceType } = paused;
    const url = URL.parse(request.url);
    const isPage =
      resourceType === 'Document' && this.#listeners.some(({ mainFrameId }) => mainFrameId === frameId);
    const decoded =
      url && !isPage ? decodeRequest({ url, method: request.method, body: bodyOf(request) }) : null;
    if (decoded) {
      const listener = await this.#listenerFor(frameId);
      const isRecorded =
        decoded.kind === 'script' ? resourceType !== 'Document' : request.method !== 'OPTIONS';
      if (isRecorded) listener?.record(decoded, request, frameId);
      const letThrough = listener?.letThrough ?? this.#listeners.every((other) => other.letThrough);
      if (decoded.kind !== 'script' && !letThrough)
        return void (await this.#session.send('Fetch.fulfillRequest', localReply(paused, decoded.vendor)));
    }
    await this.#session.send('Fetch.continueRequest', { requestId });
  }
}
