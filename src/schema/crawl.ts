import { Int, ObjectType } from 'type-graphql';
import {
  CRAWL_GAPS,
  type CrawledKind,
  type CrawlGap,
  type CrawlListing,
  PAGE_KINDS,
} from '../model/crawl.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Column, enumOf, Optional, Plain, Required } from './decorators.ts';

const KindEnum = enumOf(
  'CrawledPageKind',
  PAGE_KINDS,
  'SOFT_404: a missing page with a 200. CATCH_ALL: what the site sends for any path. UNREAD: refused or timed out, so not known to be broken.',
);
const GapEnum = enumOf('CrawlGap', CRAWL_GAPS, 'Why a crawl may have missed pages.');

@Plain('One URL of a crawl. All that comes from its content is null unless its kind is HTML.')
export class CrawledPage {
  @Required(() => String) url!: string;
  @Required(() => KindEnum) kind!: CrawledKind;
  @Optional(() => Int) statusCode!: number | null;
  @Optional(() => String, 'What is wrong with it, or with where it leads.') reason!: string | null;
  @Required(() => [String], 'Each URL that it leads to, in order.') redirectChain!: string[];
  @Optional(() => Int, "From the request to the document's last byte.") loadTimeMs!: number | null;
  @Optional(() => String) title!: string | null;
  @Optional(() => String) description!: string | null;
  @Optional(() => String) canonicalUrl!: string | null;
  @Optional(() => Boolean) hasDuplicateTitle!: boolean | null;
  @Optional(() => Boolean) hasDuplicateDescription!: boolean | null;
  @Optional(() => Int) internalLinkCount!: number | null;
  @Optional(() => Int) externalLinkCount!: number | null;
  @Optional(() => Int) brokenLinkCount!: number | null;
  @Optional(() => Int, 'Links known neither to work nor to be broken.') uncheckedLinkCount!: number | null;
  @Optional(() => Int) imageCount!: number | null;
  @Optional(() => Int) imagesWithoutAltCount!: number | null;
  @Optional(() => Int) videoCount!: number | null;
  @Optional(() => Int) iframeCount!: number | null;
  @Optional(() => [String]) emails!: string[] | null;
  @Optional(() => [String]) phones!: string[] | null;
  @Optional(() => [String]) smsNumbers!: string[] | null;
  @Optional(() => [String]) addresses!: string[] | null;
}

@Plain()
export class BrokenLink {
  @Required(() => String) url!: string;
  @Required(() => Boolean) isExternal!: boolean;
  @Optional(() => Int) statusCode!: number | null;
  @Required(() => String) reason!: string;
  @Required(() => Int, 'How many pages link to it.') pageCount!: number;
  @Required(() => [String], 'The first 20 of those.') foundOn!: string[];
}

export const CrawledPageConnection = connectionOf('CrawledPage', CrawledPage);
export const BrokenLinkConnection = connectionOf('BrokenLink', BrokenLink);

// prettier-ignore
@ObjectType({ description: "One walk over a site's sitemaps and links. Its counts cover the pages that it reached." })
export class Crawl {
  @Column('crawl_found_at') @Required(() => DateTime) crawledAt!: Date;
  @Column('crawl_start_url') @Required(() => String) startUrl!: string;
  @Column('crawl_gaps', (gaps: CrawlGap[]) => gaps.length > 0) @Required(() => Boolean) isPartial!: boolean;
  @Column('crawl_gaps') @Required(() => [GapEnum]) gaps!: CrawlGap[];
  @Column('crawl_listing', ({ pages }: CrawlListing) => pages) @Required(() => Int, 'Of every kind.') pageCount!: number;
  @Column('crawl_html_page_count') @Required(() => Int) htmlPageCount!: number;
  @Column('crawl_disallowed_count') @Required(() => Int, 'URLs left out for robots.txt.') disallowedCount!: number;
  @Column('crawl_listing', ({ brokenLinks }: CrawlListing) => brokenLinks) @Required(() => Int, 'Distinct targets.') brokenLinkCount!: number;
  @Column('crawl_unchecked_link_count') @Required(() => Int) uncheckedLinkCount!: number;
  @Column('crawl_missing_alt_count') @Required(() => Int) imagesWithoutAltCount!: number;
  @Column('crawl_duplicate_title_count') @Required(() => Int, 'Pages that share theirs.') duplicateTitleCount!: number;
  @Column('crawl_duplicate_description_count') @Required(() => Int) duplicateDescriptionCount!: number;
  // Their resolvers turn the listing into a connection.
  @Column('crawl_listing') @Required(() => CrawledPageConnection, 'In the order that they were met.') pages!: CrawlListing;
  @Column('crawl_listing') @Required(() => BrokenLinkConnection, 'The most linked first.') brokenLinks!: CrawlListing;
}

export const CrawlConnection = connectionOf('Crawl', Crawl);
