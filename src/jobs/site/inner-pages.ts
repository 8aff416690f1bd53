import type * as Pages from '../../analysis/page/read-page.ts';
import type { HomeReading, PageReading } from '../../analysis/page/read-page.ts';
import { siteOf } from '../../model/domain-name.ts';
import type { Page } from '../fetching/page-fetcher.ts';
import type { Visit } from '../scanner.ts';
import { fetchFile } from './fetch-file.ts';
import type { RobotsPolicy } from './robots-policy.ts';
import { threadModule } from '../analysis-pool.ts';

const PAGES = threadModule<typeof Pages>(import.meta.url, '../../analysis/page/read-page');

/** Reads pages that the home page links to, and tells real ones from a site's answer to every path. */
export class InnerPages {
  /** Whether the site has answered a missing path with a page, so that a link proves nothing. */
  answersEverything = false;
  readonly #home: HomeReading;
  readonly #robots: RobotsPolicy;
  readonly #standIns: Set<string>;

  constructor(home: HomeReading, robots: RobotsPolicy) {
    this.#home = home;
    this.#robots = robots;
    this.#standIns = new Set([home.fingerprint]);
  }

  /** Takes in what the site sent for a file that it does not have. */
  async noteStandIn(visit: Visit, page: Page | null): Promise<void> {
    const reading = page && (await this.#analyse(visit, page));
    if (!reading) return;
    this.answersEverything = true;
    this.#standIns.add(reading.fingerprint);
  }

  /** Null when there is no such page on the site. Throws a ScanFailure when we cannot tell. */
  async read(visit: Visit, url: string): Promise<PageReading | null> {
    const objection = this.#robots.objection(url);
    if (objection) throw objection;
    const page = await fetchFile(visit, url);
    if (page === null || siteOf(new URL(page.url).hostname) !== siteOf(new URL(url).hostname)) return null;
    const reading = await this.#analyse(visit, page);
    if (!reading || !(reading.saysNotFound || this.#standIns.has(reading.fingerprint))) return reading;
    this.answersEverything = true;
    return null;
  }

  #analyse(visit: Visit, { url, headers, body }: Page): Promise<PageReading | null> {
    return visit.analysis.run(
      visit.signal,
      PAGES,
      'readInnerPage',
      { url, headers, body },
      this.#home.country,
    );
  }
}
