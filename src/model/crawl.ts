import type { Contacts } from './contacts.ts';

export const PAGE_KINDS = [
  'HTML',
  'REDIRECT',
  'NOT_HTML',
  'TOO_LARGE',
  'SOFT_404',
  'CATCH_ALL',
  'BROKEN',
  'UNREAD',
] as const;
export type CrawledKind = (typeof PAGE_KINDS)[number];

/** Why a crawl may have missed pages. */
export const CRAWL_GAPS = ['PAGE_BUDGET', 'TIME', 'REFUSED', 'TRAP', 'SITEMAP', 'UNREAD_PAGES'] as const;
export type CrawlGap = (typeof CRAWL_GAPS)[number];

/** What asking for a link's target came to. */
export type LinkVerdict =
  { state: 'WORKS' } | { state: 'BROKEN' | 'UNKNOWN'; statusCode: number | null; reason: string };

export interface MediaCounts {
  images: number;
  imagesWithoutAlt: number;
  videos: number;
  iframes: number;
}

/** What a whole HTML page holds. */
export interface PageContent extends MediaCounts {
  title: string | null;
  description: string | null;
  canonicalUrl: string | null;
  /** Distinct, without fragments, and without the page itself. */
  links: string[];
  internalLinks: number;
  externalLinks: number;
  contacts: Contacts;
}

/** One URL that a crawl asked for, or was sent to. */
export interface CrawledPage {
  url: string;
  kind: CrawledKind;
  statusCode: number | null;
  reason: string | null;
  /** Each URL that it leads to, in order. */
  redirectChain: string[];
  loadTimeMs: number | null;
  content: PageContent | null;
}

export interface BrokenLink {
  url: string;
  isExternal: boolean;
  statusCode: number | null;
  reason: string;
  pageCount: number;
  foundOn: string[];
}

/** Where one crawl's lists are stored, and how long they are. */
export interface CrawlListing {
  domain: string;
  at: Date;
  pages: number;
  brokenLinks: number;
}
