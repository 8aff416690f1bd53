import type { HTTPResponse, Page } from 'puppeteer-core';
import { glanceAt } from '../../analysis/glance.ts';
import { retryAfterMs } from '../../datasources/net/pacer.ts';
import { ScanFailure } from '../../model/outcome.ts';

export interface PageWatch {
  /** Aborts when the site turns the browser away, so that it does not go on to solve a challenge. */
  refused: AbortSignal;
  /** Whether a document of the site's has fired its load event. */
  hasLoaded: boolean;
}

function refusalIn(response: HTTPResponse, body: Uint8Array): ScanFailure | null {
  const reply = { url: response.url(), status: response.status(), headers: response.headers(), body };
  const answers = `${reply.url.slice(0, 200)} answers the browser with`;
  const { challenge } = glanceAt(reply);
  if (challenge) return new ScanFailure('bot-challenge', `${answers} a bot challenge (${challenge}).`);
  if (reply.status !== 429) return null;
  return new ScanFailure('rate-limited', `${answers} HTTP 429.`, retryAfterMs(reply.headers['retry-after']));
}

/** Follows a tab's documents. A site may welcome the probe and still challenge a browser. */
export function watchPage(page: Page): PageWatch {
  const refused = new AbortController();
  const watch = { refused: refused.signal, hasLoaded: false };
  const isWeb = (url: string): boolean => /^https?:/.test(url);
  const inspect = async (response: HTTPResponse): Promise<void> => {
    // A redirect has no body, and nor has a document that the tab has left.
    const refusal = refusalIn(response, await response.content().catch(() => new Uint8Array()));
    if (refusal) refused.abort(refusal);
  };
  page.on('load', () => (watch.hasLoaded ||= isWeb(page.url())));
  page.on('response', (response) => {
    const isDocument = response.request().isNavigationRequest() && response.frame() === page.mainFrame();
    if (isDocument && isWeb(response.url())) void inspect(response);
  });
  return watch;
}
