import type { JudgedPage } from '../../analysis/crawl/summary.ts';
import { rowWrite, type RowWrite } from '../../core/finding.ts';
import { domainPageMetrics } from '../../datasources/tables/audits.ts';
import { crawlBrokenLinks, crawlPages } from '../../datasources/tables/crawl.ts';
import type { BrokenLink, CrawlListing } from '../../model/crawl.ts';

/** Each page goes to the spec's table and to the crawl's own list. */
export function crawlRows(
  { domain, at }: CrawlListing,
  pages: JudgedPage[],
  brokenLinks: BrokenLink[],
): RowWrite[] {
  const pageRows = pages.flatMap(({ url, content, ...page }, position) => {
    const metrics = {
      status_code: page.statusCode,
      redirect_chain: page.redirectChain,
      page_load_time_ms: page.loadTimeMs,
      broken_links_count: page.brokenLinks,
      internal_links_count: content?.internalLinks ?? null,
      external_links_count: content?.externalLinks ?? null,
      page_images_count: content?.images ?? null,
      missing_alt_text_images_count: content?.imagesWithoutAlt ?? null,
      video_embeds_count: content?.videos ?? null,
      iframe_embeds_count: content?.iframes ?? null,
      duplicate_meta_titles: page.hasDuplicateTitle,
      duplicate_meta_descriptions: page.hasDuplicateDescription,
      emails: content?.contacts.emails ?? [],
      phone_numbers: content?.contacts.phones ?? [],
      sms_numbers: content?.contacts.sms ?? [],
      addresses: content?.contacts.addresses ?? [],
    };
    const details = {
      url,
      kind: page.kind,
      reason: page.reason,
      title: content?.title ?? null,
      description: content?.description ?? null,
      canonical_url: content?.canonicalUrl ?? null,
      unchecked_links_count: page.uncheckedLinks,
    };
    return [
      rowWrite(domainPageMetrics, { domain, url, scan_date: at }, metrics),
      rowWrite(crawlPages, { domain, at, position }, { ...metrics, ...details }),
    ];
  });
  return [
    ...pageRows,
    ...brokenLinks.map((link, position) => rowWrite(crawlBrokenLinks, { domain, at, position }, { link })),
  ];
}
