import type { DomainName } from '../../model/domain-name.ts';
import { boolean, int, text, textSet } from './column-types.ts';
import { auditColumns } from './domain-columns/audits.ts';
import { classifyColumns } from './domain-columns/classify.ts';
import { emailsColumns } from './domain-columns/emails.ts';
import { geoColumns } from './domain-columns/geo.ts';
import { reconColumns } from './domain-columns/recon.ts';
import { techColumns } from './domain-columns/tech.ts';
import { whoisColumns } from './domain-columns/whois.ts';
import { dnsColumns, probeColumns, tlsColumns } from './domain-columns/network.ts';
import { siteColumns } from './domain-columns/site.ts';
import { type ColumnName, defineTable, type Key, ownedBy, type Values } from './table.ts';

/** The current facts on each domain. */
export const domainsProcessed = defineTable({
  keyspace: 'domain_discovery',
  name: 'domains_processed',
  partitionKey: { domain: text },
  clusteringKey: { tld: text },
  columns: {
    ...ownedBy('tracking', { user_managed: boolean, refresh_hours: int }),
    ...ownedBy('derived', { contains_gtm_or_ga: boolean }),
    ...probeColumns,
    ...tlsColumns,
    ...whoisColumns,
    ...geoColumns,
    ...classifyColumns,
    ...reconColumns,
    ...auditColumns,
    ...dnsColumns,
    ...siteColumns,
    ...techColumns,
    ...emailsColumns,
    ...ownedBy('intake', { raw_subdomains: textSet, subdomains: textSet }),
  },
});

export type DomainsProcessed = typeof domainsProcessed;
export type DomainFacts = Values<DomainsProcessed>;
export type FactColumn = ColumnName<DomainsProcessed>;

/** Each scanner's time of success, written in one patch with its values. Null there means "not known". */
export const FOUND_AT = {
  probe: 'updated',
  dns: 'dns_found_at',
  tls: 'tls_found_at',
  site: 'last_enriched',
  lighthouse: 'lighthouse_fetch_time',
  whois: 'whois_found_at',
  geo: 'geo_found_at',
  tech: 'tech_found_at',
  'tech-browser': 'tech_browser_found_at',
  classify: 'classify_found_at',
  recon: 'recon_found_at',
  emails: 'emails_found_at',
  tags: 'tags_found_at',
  carbon: 'carbon_found_at',
  screenshot: 'screenshot_found_at',
  crawl: 'crawl_found_at',
  webpagetest: 'wpt_found_at',
} as const satisfies Record<string, FactColumn>;

export type FactOwner = keyof typeof FOUND_AT;

export function factsKey({ label, tld }: DomainName): Key<DomainsProcessed> {
  return { domain: label, tld };
}
