import type { StoredChangeKind } from './changes.ts';

export const SITE_STATUSES = ['UP', 'DOWN', 'BLOCKED'] as const;
export type SiteStatus = (typeof SITE_STATUSES)[number];

export const HOP_KINDS = ['HTTP', 'REFRESH'] as const;

/** One redirect on the way to a page. */
export interface Hop {
  url: string;
  statusCode: number;
  kind: (typeof HOP_KINDS)[number];
  location: string;
}

/** What came of asking for one of a domain's four home page URLs. */
export interface Variation {
  url: string;
  success: boolean;
  statusCode: number | null;
  finalUrl: string | null;
  redirectCount: number | null;
  hops: Hop[];
  ipAddress: string | null;
  reasonCode: string | null;
  reason: string | null;
}

export const DNS_RECORD_TYPES = [
  'A',
  'AAAA',
  'CNAME',
  'MX',
  'NS',
  'TXT',
  'CAA',
  'SOA',
  'SPF',
  'DMARC',
] as const;

export interface DnsRecord {
  type: (typeof DNS_RECORD_TYPES)[number];
  value: string;
  ttl: number | null;
}

/** A record appearing, or going. */
export interface DnsHistoryEntry extends DnsRecord {
  at: Date;
  removed: boolean;
}

export const CERTIFICATE_PROBLEMS = [
  'EXPIRED',
  'NOT_YET_VALID',
  'WRONG_HOST',
  'SELF_SIGNED',
  'INCOMPLETE_CHAIN',
  'UNTRUSTED',
] as const;
export type CertificateProblem = (typeof CERTIFICATE_PROBLEMS)[number];

export const DEVICES = ['MOBILE', 'DESKTOP'] as const;
export type Device = (typeof DEVICES)[number];

/** A difference between two successful looks. `subject` tells apart changes of one kind, such as a record type. */
export interface Change {
  kind: StoredChangeKind;
  subject: string | null;
  before: string | null;
  after: string | null;
}

/** One change if the values differ, and none if they do not. */
export function changed(
  kind: StoredChangeKind,
  before: string | number | boolean | null,
  after: string | number | boolean | null,
  subject: string | null = null,
): Change[] {
  if (before === after) return [];
  return [{ kind, subject, before: before?.toString() ?? null, after: after?.toString() ?? null }];
}
