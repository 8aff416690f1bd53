import type { HTTPRequest, Page } from 'puppeteer-core';
import { BANNER_HOSTS } from '../../analysis/tags/banner-rules.ts';
import { decodeScript } from '../../analysis/tags/vendors.ts';
import type { TagIdentity } from '../../model/tags.ts';

export interface ScriptWatch {
  /** The tag scripts that have arrived. */
  loaded: TagIdentity[];
  /** Scripts that could bring tags, and are still on their way. */
  pending: Set<HTTPRequest>;
  /** One that the network or its server failed to deliver. A 404, or the page's own policy, is a finding instead. */
  lost: string | null;
}

const NETWORK_FAILURE =
  /TUNNEL|PROXY|EMPTY_RESPONSE|CONNECTION|TIMED_OUT|SSL|CERT|NETWORK|HTTP2|INCOMPLETE|LENGTH_MISMATCH/;

/** Follows the scripts that decide which tags run: the site's own, the vendors' and the consent tools'. */
export async function watchScripts(page: Page): Promise<ScriptWatch> {
  const watch: ScriptWatch = { loaded: [], pending: new Set(), lost: null };
  const matters = (address: string): boolean => {
    const url = URL.parse(address);
    return (
      url !== null &&
      (url.host === URL.parse(page.url())?.host ||
        BANNER_HOSTS.test(url.hostname) ||
        decodeScript(url) !== null)
    );
  };
  page.on('request', (request) => {
    if (request.frame() !== page.mainFrame()) return;
    if (request.isNavigationRequest()) watch.pending.clear();
    else if (request.resourceType() === 'script' && matters(request.url())) watch.pending.add(request);
  });
  page.on('requestfailed', (request) => {
    if (watch.pending.delete(request) && NETWORK_FAILURE.test(request.failure()?.errorText ?? ''))
      watch.lost ??= request.url();
  });
  page.on('requestfinished', (request) => {
    const status = request.response()?.status() ?? 0;
    const script = watch.pending.delete(request) && decodeScript(new URL(request.url()));
    if (script && status < 400) watch.loaded.push({ vendor: script.vendor, tagId: script.tagId });
  });

  // Chromium hides another origin's error page from the tab, and so from Puppeteer. Only these events have its status.
  const session = await page.createCDPSession();
  const [scripts, troubled] = [new Map<string, string>(), new Set<string>()];
  const note = (id: string): void => void (watch.lost ??= (troubled.has(id) && scripts.get(id)) || null);
  session.on('Network.requestWillBeSent', ({ requestId, request, type }) => {
    if (type === 'Script' && matters(request.url)) scripts.set(requestId, request.url);
    note(requestId);
  });
  session.on('Network.responseReceivedExtraInfo', ({ requestId, statusCode }) => {
    if (statusCode >= 500 || statusCode === 429) troubled.add(requestId);
    note(requestId);
  });
  await session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 });
  return watch;
}
