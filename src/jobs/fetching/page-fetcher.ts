import type * as Glances from '../../analysis/glance.ts';
import { type Glance, GLANCE_BYTES, glanceAt, mayBeHtml } from '../../analysis/glance.ts';
import type { Lookups } from '../../datasources/net/dialer.ts';
import { HttpSession } from '../../datasources/net/http-session.ts';
import { quote } from '../../model/errors.ts';
import type { Hop } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { isSuccess, type Reply } from '../../model/reply.ts';
import type { Visit } from '../scanner.ts';
import { threadModule } from '../analysis-pool.ts';
import { JourneyCookies } from './journey-cookies.ts';

const GLANCES = threadModule<typeof Glances>(import.meta.url, '../../analysis/glance');

export const MAX_PAGE_BYTES = 8 * 2 ** 20;
const MAX_REDIRECTS = 10;
const MAX_URL_LENGTH = 8192;
const REDIRECTS = [301, 302, 303, 307, 308];

/** The reply at the end of a URL's redirects. */
export interface Page extends Reply, Glance {}

/** Where following a URL led: to a page of any status, or to a failure. */
export type Journey = { url: string; hops: Hop[] } & (
  { page: Page; failure: null } | { page: null; failure: ScanFailure }
);

export interface FollowOptions {
  signal: AbortSignal;
  maxBytes?: number;
  /** Runs before each request, a redirect's too. A ScanFailure from it ends the journey. */
  beforeRequest?(url: URL): Promise<void>;
}

function nextUrl(location: string, from: URL): URL {
  const url = URL.parse(location, from.href);
  if (url === null || !/^https?:$/.test(url.protocol) || url.href.length > MAX_URL_LENGTH) {
    throw new ScanFailure(
      'redirect-invalid',
      `${from.host} redirects to ${quote(location)}, which is not a web address.`,
    );
  }
  url.hash = url.username = url.password = '';
  return url;
}

/** Node reads header bytes as Latin-1, but servers write URLs in UTF-8. */
function locationOf({ status, headers }: Reply): string | null {
  return REDIRECTS.includes(status) && headers.location
    ? Buffer.from(headers.location, 'latin1').toString()
    : null;
}

/** Follows URLs as a browser would, for one visit. Cookies last for one journey. */
export class PageFetcher {
  readonly #visit: Visit;
  readonly #http: HttpSession;

  constructor(visit: Visit) {
    this.#visit = visit;
    this.#http = new HttpSession(visit);
    visit.signal.addEventListener('abort', () => this.#http.close(), { once: true });
  }

  get lookups(): Lookups {
    return this.#http.lookups;
  }

  /** Never throws a ScanFailure of its own: that is part of the journey. */
  async follow(url: string, options: FollowOptions): Promise<Journey> {
    return this.#follow(url, options, new Map());
  }

  /** Journeys that meet, as a domain's variations do, share the requests from there on. */
  followAll(urls: string[], options: FollowOptions): Promise<Journey[]> {
    const fetched = new Map<string, Promise<Page>>();
    return Promise.all(urls.map((url) => this.#follow(url, options, fetched)));
  }

  async #follow(
    start: string,
    options: FollowOptions,
    fetched: Map<string, Promise<Page>>,
  ): Promise<Journey> {
    const cookies = new JourneyCookies();
    const hops: Hop[] = [];
    const asked = new Set<string>();
    try {
      for (let url = new URL(start); ;) {
        const cookie = cookies.headerFor(url);
        const request = `${url.href} ${cookie}`;
        if (asked.has(request) || hops.length > MAX_REDIRECTS) {
          throw new ScanFailure('redirect-loop', `${start} was still redirecting after ${hops.length} hops.`);
        }
        asked.add(request);
        if (options.beforeRequest) await options.beforeRequest(url);
        const fetch = fetched.get(request) ?? this.#fetch(url, cookie, options);
        fetched.set(request, fetch);
        const page = await fetch;

        cookies.keep(page.setCookies, url);
        const location = locationOf(page);
        const refresh = isSuccess(page) && page.challenge === null ? page.refreshTo : null;
        const next = location === null ? refreshedUrl(refresh, url) : nextUrl(location, url);
        if (next === null) return { url: start, hops, page, failure: null };
        hops.push({
          url: url.href,
          statusCode: page.status,
          kind: location ? 'HTTP' : 'REFRESH',
          location: next.href,
        });
        url = next;
      }
    } catch (error) {
      options.signal.throwIfAborted();
      if (!(error instanceof ScanFailure)) throw error;
      return { url: start, hops, page: null, failure: error };
    }
  }

  async #fetch(
    url: URL,
    cookie: string,
    { signal, maxBytes = MAX_PAGE_BYTES }: FollowOptions,
  ): Promise<Page> {
    const reply = await this.#http.get(url, { signal, maxBytes, cookie });
    if (locationOf(reply) !== null) return { ...reply, refreshTo: null, challenge: null, isParked: false };
    // With no markup to read, a glance is not worth the trip to another thread.
    if (reply.body.length === 0 || !mayBeHtml(reply.headers)) return { ...reply, ...glanceAt(reply) };
    const { status, headers, body } = reply;
    // A copy, since a view would carry its whole buffer to the other thread.
    const start = body.length > GLANCE_BYTES ? new Uint8Array(body.subarray(0, GLANCE_BYTES)) : body;
    const head = { url: reply.url, status, headers, body: start };
    return { ...reply, ...(await this.#visit.analysis.run(signal, GLANCES, 'glanceAt', head)) };
  }
}

/** A page that reloads itself, or refreshes to an app's link, is still the page. */
function refreshedUrl(target: string | null, from: URL): URL | null {
  if (target === null || !/^https?:$/.test(URL.parse(target, from.href)?.protocol ?? '')) return null;
  const url = nextUrl(target, from);
  return url.href === from.href ? null : url;
}

/** The fetcher that a visit's scanners share, through `visit.shared(sharedFetcher)`. */
export function sharedFetcher(visit: Visit): PageFetcher {
  return new PageFetcher(visit);
}
