import type { CertificateProblem, DnsRecord, Hop, SiteStatus, Variation } from '../../../model/findings.ts';
import { boolean, int, listOf, oneOf, record, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

const hop = record<Hop>('redirect_hop', { url: text, statusCode: int, kind: oneOf(), location: text });

const variation = record<Variation>('url_variation', {
  url: text,
  success: boolean,
  statusCode: int,
  finalUrl: text,
  redirectCount: int,
  hops: listOf(hop),
  ipAddress: text,
  reasonCode: text,
  reason: text,
});

export const probeColumns = ownedBy('probe', {
  updated: timestamp,
  /** True when a server answers for the site, be it with a bot challenge. */
  status: boolean,
  site_status: oneOf<SiteStatus>(),
  status_reason_code: text,
  status_reason: text,
  is_parked: boolean,
  final_url: text,
  redirects_to: text,
  response_time_ms: int,
  probe_warnings: listOf(text),
  variations: listOf(variation),
  /** The last status that was not BLOCKED. */
  clear_status: oneOf<SiteStatus>(),
  /** The newest row of `status_spans`; null while nobody tracks the domain. */
  span_started_at: timestamp,
  span_holds_until: timestamp,
});

export const dnsColumns = ownedBy('dns', {
  dns_found_at: timestamp,
  dns_name_exists: boolean,
  dns_records: listOf(record<DnsRecord>('dns_record', { type: oneOf(), value: text, ttl: int })),
  spf: text,
  dmarc: text,
  accepts_mail: boolean,
  dns_address_looks: listOf(text),
});

export const tlsColumns = ownedBy('tls', {
  tls_found_at: timestamp,
  ssl_host: text,
  ssl_issuer: text,
  ssl_issuer_org: text,
  ssl_org: text,
  ssl_names: listOf(text),
  ssl_valid_from: timestamp,
  ssl_expires_at: timestamp,
  ssl_protocol: text,
  ssl_cipher: text,
  ssl_fingerprint: text,
  /** Those shown before this one, newest first. */
  ssl_earlier_fingerprints: listOf(text),
  ssl_problems: listOf(oneOf<CertificateProblem>()),
  certificate_info: text,
  http_version: text,
});
