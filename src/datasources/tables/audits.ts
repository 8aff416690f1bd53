import {
  bigint,
  boolean,
  double,
  float,
  int,
  listOf,
  mapOf,
  record,
  text,
  timestamp,
} from './column-types.ts';
import { tagRequests } from './domain-columns/tags.ts';
import { lighthouseMetricColumns } from './domain-columns/lighthouse.ts';
import { webPageTestMetricColumns } from './domain-columns/webpagetest.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'domain_discovery';

interface NetworkRequest {
  url: string;
  resourceType: string;
  statusCode: number | null;
  transferBytes: number | null;
  startMs: number;
  endMs: number | null;
}

const networkRequest = record<NetworkRequest>('network_request', {
  url: text,
  resourceType: text,
  statusCode: int,
  transferBytes: bigint,
  startMs: double,
  endMs: double,
});

export const domainPageMetrics = defineTable({
  keyspace,
  name: 'domain_page_metrics',
  partitionKey: { domain: text },
  clusteringKey: { url: text, scan_date: timestamp },
  columns: {
    ...lighthouseMetricColumns,
    ...ownedBy('lighthouse', {
      // Lighthouse has dropped its PWA category; these hold only figures from older versions.
      desktop_pwa_score: int,
      mobile_pwa_score: int,
    }),
    ...ownedBy('crawl', {
      status_code: int,
      redirect_chain: listOf(text),
      page_load_time_ms: int,
      broken_links_count: int,
      internal_links_count: int,
      external_links_count: int,
      page_images_count: int,
      missing_alt_text_images_count: int,
      video_embeds_count: int,
      iframe_embeds_count: int,
      duplicate_meta_titles: boolean,
      duplicate_meta_descriptions: boolean,
      emails: listOf(text),
      phone_numbers: listOf(text),
      sms_numbers: listOf(text),
      addresses: listOf(text),
    }),
    ...webPageTestMetricColumns,
    ...ownedBy('screenshot', { screenshot_path: text, heatmap_path: text }),
  },
});

export const analyticsTagHealth = defineTable({
  keyspace,
  name: 'analytics_tag_health',
  partitionKey: { domain: text },
  clusteringKey: { scan_date: timestamp },
  columns: ownedBy('tags', {
    working_variants: listOf(text),
    scanned_urls: listOf(text),
    found_analytics: mapOf(text),
    page_results: mapOf(text),
    variant_results: mapOf(text),
    compliance_status: text,
    screenshot_paths: mapOf(text),
    network_log: tagRequests,
  }),
});

export const carbonAudits = defineTable({
  keyspace,
  name: 'carbon_audits',
  partitionKey: { domain: text },
  clusteringKey: { url: text, scan_date: timestamp },
  columns: ownedBy('carbon', {
    bytes: int,
    co2: float,
    first_byte_time: float,
    waterfall: listOf(networkRequest),
  }),
});

export const miscToolResults = defineTable({
  keyspace,
  name: 'misc_tool_results',
  partitionKey: { domain: text },
  clusteringKey: { url: text, tool_name: text, scan_date: timestamp },
  columns: ownedBy('tool-results', { owner: text, data: mapOf(text), numeric_data: mapOf(double) }),
});
