import type { Facts } from '../../core/finding.ts';
import { ScanFailure } from '../../model/outcome.ts';
import {
  ACTIVE_CHECKS,
  PASSIVE_CHECKS,
  RECON_CHECKS,
  type ReconCheckName,
  type StoredCheck,
} from '../../model/recon.ts';
import { type Columns, type Conclusion, NotRun, toStored } from './conclusion.ts';

const BLANK: Columns = {
  allowed_http_methods: null,
  waf_name: null,
  passive_subdomain_count: null,
  passive_subdomains: [],
  open_ports: null,
  directory_scan: null,
};

const FILLED_BY: Partial<Record<ReconCheckName, (keyof Columns)[]>> = {
  METHODS: ['allowed_http_methods'],
  WAF: ['waf_name'],
  SUBDOMAINS: ['passive_subdomain_count', 'passive_subdomains'],
  PORTS: ['open_ports'],
  PATHS: ['directory_scan'],
};

/** A check that could not tell keeps its findings and columns from `previous`. */
export function reconFacts(
  conclusions: Record<ReconCheckName, Conclusion>,
  at: Date,
  previous: Facts<'recon'> | null,
): Facts<'recon'> {
  const earlier = [...(previous?.recon_checks ?? []), ...(previous?.recon_active_checks ?? [])];
  const stored = (name: ReconCheckName): StoredCheck =>
    toStored(
      name,
      conclusions[name],
      at,
      earlier.find((check) => check.name === name),
    );
  const columns = RECON_CHECKS.flatMap((name) => {
    const conclusion = conclusions[name];
    if (conclusion instanceof NotRun) return [];
    const source = (conclusion instanceof ScanFailure ? null : conclusion.columns) ?? previous ?? BLANK;
    return (FILLED_BY[name] ?? []).map((column) => [column, source[column]] as const);
  });
  return {
    ...BLANK,
    ...Object.fromEntries(columns),
    recon_checks: PASSIVE_CHECKS.map(stored),
    recon_active_checks: ACTIVE_CHECKS.map(stored),
  };
}
