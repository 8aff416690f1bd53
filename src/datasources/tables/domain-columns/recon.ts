import type { Observation, StoredCheck } from '../../../model/recon.ts';
import { int, listOf, oneOf, record, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

const check = record<StoredCheck>('recon_check', {
  name: oneOf(),
  state: oneOf(),
  reasonCode: text,
  reason: text,
  concludedAt: timestamp,
  details: listOf(text),
  findings: listOf(
    record<Observation>('recon_finding', { code: oneOf(), evidence: listOf(text), seenAt: timestamp }),
  ),
});

export const reconColumns = ownedBy('recon', {
  recon_found_at: timestamp,
  recon_checks: listOf(check),
  /** The spec's lists are text: joined by commas, and empty for "none". */
  allowed_http_methods: text,
  waf_name: text,
  passive_subdomain_count: int,
  passive_subdomains: listOf(text),
  /** These three are only for users with a standing proof of ownership. */
  recon_active_checks: listOf(check),
  open_ports: text,
  directory_scan: text,
});
