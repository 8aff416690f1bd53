import { int, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const reconColumns = ownedBy('recon', {
  recon_found_at: timestamp,
  allowed_http_methods: text,
  waf_name: text,
  passive_subdomain_count: int,
  open_ports: text,
  directory_scan: text,
});
