import type { CrawlGap, CrawlListing } from '../../../model/crawl.ts';
import { int, listOf, oneOf, record, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const crawlColumns = ownedBy('crawl', {
  crawl_found_at: timestamp,
  crawl_start_url: text,
  crawl_gaps: listOf(oneOf<CrawlGap>()),
  crawl_listing: record<CrawlListing>('crawl_listing', {
    domain: text,
    at: timestamp,
    pages: int,
    brokenLinks: int,
  }),
  crawl_html_page_count: int,
  crawl_disallowed_count: int,
  crawl_unchecked_link_count: int,
  crawl_missing_alt_count: int,
  crawl_duplicate_title_count: int,
  crawl_duplicate_description_count: int,
});
