import { type HTTPResponse, type Page, TimeoutError } from 'puppeteer-core';
import { messageOf } from '../../model/errors.ts';
import type { Device } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';

export interface OpenedPage {
  /** The document that the tab shows now. Throws if that is an error. */
  document(): HTTPResponse;
  /** Why the page is not all there; null when it is. */
  shortfall(): ScanFailure | null;
}

/** Lighthouse's screens, so that pictures and scores are of one layout. */
const DEVICES = {
  DESKTOP: { viewport: { width: 1350, height: 940 }, system: 'X11; Linux x86_64', product: 'Safari' },
  MOBILE: {
    viewport: { width: 412, height: 823, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
    system: 'Linux; Android 10; K',
    product: 'Mobile Safari',
  },
};

const short = (url: string): string => url.slice(0, 200);

/** Sites choose layouts, fonts and image formats by the browser's part of the agent, and know us by ours. */
export async function emulate(page: Page, device: Device, ownAgent: string): Promise<void> {
  const { viewport, system, product } = DEVICES[device];
  const major = /\d+/.exec(await page.browser().version())?.[0];
  const chrome = `AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${major}.0.0.0 ${product}/537.36`;
  const userAgent = `Mozilla/5.0 (${system}) ${chrome} ${ownAgent.replace(/^Mozilla\/5\.0 /, '')}`;
  await page.emulate({ viewport, userAgent });
}

export function isOwn(page: Page, url: string): boolean {
  return URL.parse(url)?.host === URL.parse(page.url())?.host;
}

export function browserFailure(url: string, problem: string, error: unknown): ScanFailure {
  const detail = messageOf(error).slice(0, 200);
  return new ScanFailure('browser-failed', `${short(url)} ${problem} in the browser (${detail}).`);
}

function refuseErrorStatus(url: string, document: HTTPResponse | undefined): void {
  const status = document?.status() ?? 0;
  if (status < 400) return;
  const code = [401, 403, 451].includes(status) ? 'access-denied' : 'http-error';
  throw new ScanFailure(code, `${short(url)} answers the browser with HTTP ${status}.`);
}

/** Waits for the load event, or for `loadSeconds`. Throws when there is no page to look at. */
export async function openPage(page: Page, url: string, loadSeconds: number): Promise<OpenedPage> {
  let latest: HTTPResponse | undefined;
  let shown: HTTPResponse | undefined;
  let lostScript: string | undefined;
  let hasLoaded = false;
  page.on('requestfailed', (request) => {
    const isDropped = request.resourceType() === 'script' && request.response() === null;
    // A script that the page or the browser's own rules stop is stopped for every visitor.
    const isNetwork = /^net::ERR_(?!ABORTED|BLOCKED)/.test(request.failure()?.errorText ?? '');
    if (isDropped && isNetwork && isOwn(page, request.url())) lostScript ??= request.url();
  });
  page.on('response', (response) => {
    const [request, status] = [response.request(), response.status()];
    if (response.frame() !== page.mainFrame()) return;
    if (request.isNavigationRequest()) latest = response;
    if (
      request.resourceType() === 'script' &&
      isOwn(page, request.url()) &&
      (status >= 500 || status === 429)
    )
      lostScript ??= request.url();
  });
  page.on('load', () => {
    hasLoaded = true;
    shown = latest;
  });
  // Unlike Puppeteer's own event, this one leaves out history.pushState.
  const session = await page.createCDPSession();
  session.on('Page.frameNavigated', ({ frame }) => (hasLoaded &&= frame.parentId !== undefined));
  await session.send('Page.enable');

  await page.goto(url, { timeout: loadSeconds * 1000 }).catch((error: unknown) => {
    if (error instanceof TimeoutError) return;
    refuseErrorStatus(url, latest);
    if (latest?.ok() && messageOf(error).includes('ERR_ABORTED'))
      throw new ScanFailure('not-html', `${short(url)} is a download or an empty reply, not a page.`);
    throw browserFailure(url, 'did not load', error);
  });

  const document = (): HTTPResponse => {
    // A download that the page starts is a navigation too, but leaves the page in place.
    const current = hasLoaded ? shown : latest;
    if (!current) throw new ScanFailure('http-timeout', `${short(url)} did not answer the browser in time.`);
    refuseErrorStatus(url, current);
    if (/^https?:/.test(page.url())) return current;
    throw new ScanFailure('http-error', `${short(url)} sends the browser to a page that does not load.`);
  };
  const shortfall = (): ScanFailure | null => {
    if (!hasLoaded)
      return new ScanFailure('timeout', `${short(url)} did not finish loading in ${loadSeconds} s.`);
    if (lostScript === undefined) return null;
    return new ScanFailure('http-error', `The page's own script ${short(lostScript)} did not arrive.`);
  };
  document();
  return { document, shortfall };
}
