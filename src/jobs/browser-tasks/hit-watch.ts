import type { Frame, Page } from 'puppeteer-core';
import { getDomain } from 'tldts';
import { type DecodedRequest, decodeRequest, type TagRequest } from '../../analysis/tags/vendors.ts';
import { HitGate } from './hit-gate.ts';

export interface HitWatch {
  /** In the order sent. It grows for as long as the tab lives. */
  requests: TagRequest[];
  /** Whether there were more than are kept. The rest were still answered locally. */
  hasOverflowed: boolean;
}

const MAX_REQUESTS = 2000;
const MAX_URL_LENGTH = 2000;

// Puppeteer has no public name for the id by which the protocol knows a frame.
const idOf = (frame: Frame): string => (frame as Frame & { _id: string })._id;
const siteOf = (url: string): string | null =>
  /^https?:/.test(url) ? getDomain(url, { allowPrivateDomains: true }) : null;

function embedder(frame: Frame | null | undefined, page: Page): string | null {
  if (!frame || frame === page.mainFrame()) return null;
  const site = siteOf(frame.url());
  // Google's tag sends some of a site's own hits from a frame of its own.
  const isOwn = site === null || site === siteOf(page.url()) || site === 'googletagmanager.com';
  return isOwn ? embedder(frame.parentFrame(), page) : site;
}

/** Runs in the page. Websockets cannot be intercepted, so Hotjar's goes to a port that Chromium refuses. */
function divertRecordingSockets(): void {
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(Original, [address, ...rest]: [string, string?], target) {
      const diverted = String(address).replace(/^(wss?:\/\/[\w.-]+\.hotjar\.(?:com|io))(?=[/?]|$)/, '$1:1');
      return Reflect.construct(Original, [diverted, ...rest], target) as object;
    },
  });
}

/** Records a tab's tag requests, and answers the hits among them locally. Call it before navigating. */
export async function watchHits(page: Page, { letThrough }: { letThrough: boolean }): Promise<HitWatch> {
  const watch: HitWatch = { requests: [], hasOverflowed: false };
  const mainFrameId = idOf(page.mainFrame());
  const frames = new Map([[mainFrameId, page.mainFrame()]]);
  let load = 0;
  const record = (
    decoded: DecodedRequest,
    { url, method }: { url: string; method: string },
    frameId: string,
  ): void => {
    watch.hasOverflowed ||= watch.requests.length === MAX_REQUESTS;
    if (watch.hasOverflowed) return;
    watch.requests.push({
      ...decoded,
      url: url.slice(0, MAX_URL_LENGTH),
      method,
      embeddedBy: embedder(frames.get(frameId), page),
      isFromMainFrame: frameId === mainFrameId,
      load,
      answeredLocally: decoded.kind !== 'script' && !letThrough,
    });
  };
  page.on('frameattached', (frame) => frames.set(idOf(frame), frame));

  const [gate, session] = await Promise.all([HitGate.of(page.browser()), page.createCDPSession()]);
  gate.add({
    letThrough,
    contextId: page.browserContext().id,
    mainFrameId,
    hasFrame: (id) => frames.has(id),
    record,
  });
  // What a page sends as it is left belongs to it, not to the blank page that follows.
  session.on('Page.frameNavigated', ({ frame }) => {
    if (frame.id === mainFrameId && /^https?:/.test(frame.url)) load++;
  });
  session.on('Network.webSocketCreated', ({ url }) => {
    const decoded = URL.canParse(url) ? decodeRequest({ url: new URL(url), method: 'GET', body: '' }) : null;
    if (decoded?.vendor === 'hotjar')
      record(decoded, { url: url.replace(/:1(?=\/)/, ''), method: 'GET' }, mainFrameId);
  });
  await Promise.all([
    session.send('Page.enable'),
    session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
    letThrough || page.evaluateOnNewDocument(divertRecordingSockets),
  ]);
  return watch;
}
