import { type JudgedPage, judgeCrawl } from '../../analysis/crawl/summary.ts';
import { CRAWL_GAPS } from '../../model/crawl.ts';
import { siteOf } from '../../model/domain-name.ts';
import { changed } from '../../model/findings.ts';
import { MAX_CRAWL_SECONDS } from '../../model/scanner-settings/crawl.ts';
import { Crawler } from '../crawl/crawler.ts';
import { crawlRows } from '../crawl/page-rows.ts';
import { homePage, reach } from '../fetching/reach.ts';
import type { Scanner, Visit } from '../scanner.ts';

/** Where the home page ends; but if that is on another domain, where it starts. */
async function startOf(visit: Visit): Promise<URL> {
  const end = new URL((await homePage(visit)).url);
  return siteOf(end.hostname) === siteOf(visit.domain.name)
    ? end
    : new URL((await visit.shared(reach)).best.url);
}

const crawl: Scanner<'crawl'> = {
  name: 'crawl',
  description:
    "Walks a site's sitemaps and links, and finds broken links, missing alt text and duplicate titles.",
  lane: 'light',
  needs: ['probe'],
  floorHours: 168,
  untrackedHours: null,
  timeoutSeconds: MAX_CRAWL_SECONDS + 60,

  async run(visit) {
    const start = await startOf(visit);
    const crawler = new Crawler(start);
    await crawler.run(visit);
    const { pages, brokenLinks, uncheckedLinks } = judgeCrawl(
      [...crawler.pages.values()],
      crawler.verdicts,
      start.host,
    );
    const sum = (count: (page: JudgedPage) => number | boolean | null | undefined): number =>
      pages.reduce((total, page) => total + Number(count(page) ?? 0), 0);
    const listing = {
      domain: visit.domain.name,
      at: visit.startedAt,
      pages: pages.length,
      brokenLinks: brokenLinks.length,
    };
    return {
      facts: {
        crawl_start_url: start.href,
        crawl_gaps: CRAWL_GAPS.filter((gap) => crawler.gaps.has(gap)),
        crawl_listing: listing,
        crawl_html_page_count: sum(({ kind }) => kind === 'HTML'),
        crawl_disallowed_count: crawler.disallowed,
        crawl_unchecked_link_count: uncheckedLinks,
        crawl_missing_alt_count: sum(({ content }) => content?.imagesWithoutAlt),
        crawl_duplicate_title_count: sum((page) => page.hasDuplicateTitle),
        crawl_duplicate_description_count: sum((page) => page.hasDuplicateDescription),
      },
      rows: () => crawlRows(listing, pages, brokenLinks),
    };
  },

  figures: (facts) => ({
    CRAWL_PAGE_COUNT: facts.crawl_listing?.pages,
    CRAWL_BROKEN_LINK_COUNT: facts.crawl_listing?.brokenLinks,
  }),

  changes(previous, current) {
    // A count says nothing of the site when a crawl saw only a part of it, or could check fewer links.
    const isComparable =
      previous.crawl_gaps.length + current.crawl_gaps.length === 0 &&
      previous.crawl_unchecked_link_count === current.crawl_unchecked_link_count;
    const [before, after] = [previous, current].map((facts) => String(facts.crawl_listing?.brokenLinks));
    return isComparable ? changed('broken-links', before ?? null, after ?? null) : [];
  },

  searchValues: () => ({}),
};

export default crawl;
