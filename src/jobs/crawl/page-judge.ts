import { randomUUID } from 'node:crypto';
import type * as Readings from '../../analysis/crawl/read-crawled.ts';
import type { CrawlReading } from '../../analysis/crawl/read-crawled.ts';
import type { CrawledKind, CrawledPage, LinkVerdict } from '../../model/crawl.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { threadModule } from '../analysis-pool.ts';
import type { Journey, Page } from '../fetching/page-fetcher.ts';
import type { Visit } from '../scanner.ts';
import type { Guest } from './guest.ts';
import { verdictOf } from './link-verdict.ts';

const READINGS = threadModule<typeof Readings>(import.meta.url, '../../analysis/crawl/read-crawled');

export interface Judgement extends Pick<CrawledPage, 'kind' | 'reason' | 'content'> {
  verdict: LinkVerdict;
  /** Also those of a page that is not whole. */
  links: string[];
}

/** Tells what kind of page a journey ended on. The first that it is given must be the home page. */
export class PageJudge {
  #home: CrawlReading | null | undefined;
  /** What the site shows, with a 200, for a path that cannot exist. */
  #standIn: CrawlReading | null = null;

  async learnStandIn(visit: Visit, guest: Guest, origin: string): Promise<void> {
    // Letters only, since a fingerprint ignores digits.
    const path = randomUUID().replace(/\d/g, (digit) => 'ghijklmnop'.charAt(Number(digit)));
    const journey = await guest.follow(visit, `${origin}/bluefrog-missing-${path}`);
    if (journey.page === null || verdictOf(journey).state !== 'WORKS') return;
    const reading = await this.#read(visit, journey.page);
    // A redirect may lead to a real page, such as the home or sign-in page.
    if (journey.hops.length === 0) this.#standIn = reading;
  }

  async judge(visit: Visit, journey: Journey): Promise<Judgement> {
    const isHome = this.#home === undefined;
    this.#home ??= null;
    const [{ page }, verdict] = [journey, verdictOf(journey)];
    const bare = (kind: CrawledKind, reason: string | null): Judgement => ({
      kind,
      reason,
      verdict,
      content: null,
      links: [],
    });
    if (verdict.state !== 'WORKS')
      return bare(verdict.state === 'BROKEN' ? 'BROKEN' : 'UNREAD', verdict.reason);
    let reading: CrawlReading | null;
    try {
      reading = page && (await this.#read(visit, page));
    } catch (error) {
      visit.signal.throwIfAborted();
      if (!(error instanceof ScanFailure)) throw error;
      return bare('TOO_LARGE', error.message);
    }
    const cut = page?.truncated;
    if (cut && (reading || cut.code !== 'too-large'))
      return {
        ...bare(cut.code === 'too-large' ? 'TOO_LARGE' : 'UNREAD', cut.message),
        links: reading?.content.links ?? [],
      };
    if (page === null || reading === null) return bare('NOT_HTML', null);
    if (isHome) this.#home = reading;

    const isStandIn = !isHome && reading.fingerprint === this.#standIn?.fingerprint;
    const isLikeHome = reading.fingerprint === this.#home?.fingerprint;
    const doubt = (kind: CrawledKind, state: 'BROKEN' | 'UNKNOWN', why: string): Judgement => {
      const reason = `${page.url} answers with HTTP ${page.status}, but ${why}.`;
      return { ...bare(kind, reason), verdict: { state, statusCode: page.status, reason } };
    };
    if (!isHome && (reading.saysNotFound || (isStandIn && !isLikeHome && reading.hasHeading)))
      return doubt('SOFT_404', 'BROKEN', "shows the site's page for a missing one");
    if (isStandIn) return doubt('CATCH_ALL', 'UNKNOWN', 'so does any path, with the same page');
    return { kind: 'HTML', reason: null, verdict, content: reading.content, links: reading.content.links };
  }

  #read(visit: Visit, { url, headers, body }: Page): Promise<CrawlReading | null> {
    return visit.analysis.run(
      visit.signal,
      READINGS,
      'readCrawled',
      { url, headers, body },
      this.#home?.country,
    );
  }
}
