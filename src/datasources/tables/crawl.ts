import type { BrokenLink, CrawledKind } from '../../model/crawl.ts';
import { domainPageMetrics } from './audits.ts';
import { boolean, int, listOf, oneOf, record, text, timestamp } from './column-types.ts';
import { columnsOwnedBy, defineTable, ownedBy, type OwnedValues } from './table.ts';

const keyspace = 'domain_discovery';

type Metrics = Pick<typeof domainPageMetrics.columns, keyof OwnedValues<typeof domainPageMetrics, 'crawl'>>;
const metrics = Object.fromEntries(
  columnsOwnedBy(domainPageMetrics, 'crawl').map((name) => [name, domainPageMetrics.columns[name]]),
) as Metrics;

/** One crawl's pages, in the order that it met them. They expire with its audit. */
export const crawlPages = defineTable({
  keyspace,
  name: 'crawl_pages',
  partitionKey: { domain: text, at: timestamp },
  clusteringKey: { position: int },
  columns: {
    ...metrics,
    ...ownedBy('crawl', {
      url: text,
      kind: oneOf<CrawledKind>(),
      reason: text,
      title: text,
      description: text,
      canonical_url: text,
      unchecked_links_count: int,
    }),
  },
});

export const crawlBrokenLinks = defineTable({
  keyspace,
  name: 'crawl_broken_links',
  partitionKey: { domain: text, at: timestamp },
  clusteringKey: { position: int },
  columns: ownedBy('crawl', {
    link: record<BrokenLink>('broken_link', {
      url: text,
      isExternal: boolean,
      statusCode: int,
      reason: text,
      pageCount: int,
      foundOn: listOf(text),
    }),
  }),
});
