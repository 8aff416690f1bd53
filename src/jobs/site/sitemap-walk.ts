import type * as Tallies from '../../analysis/sitemap-tally.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Page } from '../fetching/page-fetcher.ts';
import type { Visit } from '../scanner.ts';
import { fetchStart, requireWhole } from './fetch-file.ts';
import type { RobotsPolicy } from './robots-policy.ts';
import { threadModule } from '../analysis-pool.ts';

const TALLIES = threadModule<typeof Tallies>(import.meta.url, '../../analysis/sitemap-tally');

// The protocol allows a file 50 MB and 50,000 URLs.
const MAX_FILE_BYTES = 64 * 2 ** 20;
const MAX_TOTAL_BYTES = 2 * 2 ** 30;
const MAX_FILES = 1000;
const MAX_URLS = 5_000_000;
const AT_ONCE = 3;

export function usualSitemapUrls(origin: string, isWordPress: boolean): string[] {
  const names = [
    'sitemap.xml',
    ...(isWordPress ? ['wp-sitemap.xml'] : []),
    'sitemap_index.xml',
    'sitemap.txt',
  ];
  return names.map((name) => `${origin}/${name}`);
}

/** Reads a site's sitemaps, each once, within the caps. */
export class SitemapWalk {
  /** Whether a listed page is one that robots.txt hides. True holds even if the walk then fails. */
  hasConflict = false;
  /** What the site sent in place of a sitemap, if it answered with something else. */
  standIn: Page | null = null;
  readonly #robots: RobotsPolicy;
  readonly #known = new Set<string>();
  readonly #children: string[] = [];
  readonly #pageHashes: Float64Array[] = [];
  #bytes = 0;
  #urls = 0;

  constructor(robots: RobotsPolicy) {
    this.#robots = robots;
  }

  /** The number of distinct pages. Throws a ScanFailure rather than give a part of it. */
  async count(visit: Visit, usualUrls: string[]): Promise<number> {
    const named = this.#robots.sitemaps.filter((url) => this.#isNew(url));
    await this.#drain(named, (url) => this.#read(visit, url));
    if (this.#pageHashes.length === 0) await this.#search(visit, usualUrls);
    await this.#drain(this.#children, async (url) => {
      if (!(await this.#read(visit, url)))
        throw new ScanFailure('http-error', `${url} is listed in a sitemap index, but is not a sitemap.`);
    });
    const lists = this.#pageHashes.filter(({ length }) => length > 0);
    return lists.length > 1 ? visit.analysis.run(visit.signal, TALLIES, 'countDistinct', lists) : this.#urls;
  }

  async #search(visit: Visit, usualUrls: string[]): Promise<void> {
    let doubt: ScanFailure | null = null;
    for (const url of usualUrls.filter((usual) => !this.#known.has(usual))) {
      const objection = this.#robots.objection(url);
      doubt ??= objection;
      if (objection === null && this.#isNew(url) && (await this.#read(visit, url))) return;
    }
    if (doubt) throw doubt;
  }

  /** The queue may grow meanwhile. */
  async #drain(queue: string[], read: (url: string) => Promise<unknown>): Promise<void> {
    while (queue.length > 0) {
      const results = await Promise.allSettled(queue.splice(0, AT_ONCE).map(read));
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    }
  }

  #isNew(url: string): boolean {
    if (this.#known.has(url)) return false;
    if (this.#known.add(url).size > MAX_FILES)
      throw new ScanFailure('too-large', `The site has over ${MAX_FILES} sitemap files.`);
    return true;
  }

  /** False when there is no sitemap at the URL. */
  async #read(visit: Visit, url: string): Promise<boolean> {
    const page = await fetchStart(visit, url, MAX_FILE_BYTES);
    if (page === null) return false;
    const options = {
      robots: this.hasConflict ? null : this.#robots.file,
      maxBytes: MAX_FILE_BYTES,
      maxChildren: MAX_FILES,
    };
    const tally = await visit.analysis.run(
      visit.signal,
      TALLIES,
      'tallySitemap',
      page.url,
      requireWhole(page).body,
      options,
    );
    if (tally.kind === 'broken') throw new ScanFailure('http-malformed', `${url} ${tally.why}.`);
    if (tally.kind === 'none') {
      this.standIn ??= page;
      return false;
    }
    this.hasConflict ||= tally.hasHiddenPage;
    this.#bytes += tally.bytes;
    this.#urls += tally.pageHashes.length;
    if (this.#bytes > MAX_TOTAL_BYTES)
      throw new ScanFailure('too-large', `The sitemaps pass ${MAX_TOTAL_BYTES / 2 ** 30} GB.`);
    if (this.#urls > MAX_URLS) throw new ScanFailure('too-large', `The sitemaps list over ${MAX_URLS} URLs.`);
    this.#pageHashes.push(tally.pageHashes);
    this.#children.push(...tally.children.filter((child) => this.#isNew(child)));
    return true;
  }
}
