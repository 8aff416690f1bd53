import type { Store } from '../datasources/store/store.ts';
import { reconColumns } from '../datasources/tables/domain-columns/recon.ts';
import { type DomainFacts, domainsProcessed, factsKey } from '../datasources/tables/domains-processed.ts';
import type { Viewer } from '../model/account.ts';
import type { DomainName } from '../model/domain-name.ts';
import { FINDINGS } from '../model/recon-findings.ts';
import {
  ACTIVE_CHECKS,
  NEEDS_PROOF,
  notRun,
  type ReconCheck,
  type ReconReport,
  SEVERITIES,
  type StoredCheck,
} from '../model/recon.ts';
import type { Ownership } from './ownership.ts';

const COLUMNS = [
  ...(Object.keys(reconColumns) as (keyof typeof reconColumns)[]),
  'technologies',
  'tech_found_at',
  'tech_browser_found_at',
] as const;

type ReconRow = Pick<DomainFacts, (typeof COLUMNS)[number]>;

/** The same whether or not someone else has a proof. */
const WITHHELD: Partial<ReconRow> = {
  recon_active_checks: ACTIVE_CHECKS.map((name) => notRun(name, NEEDS_PROOF)),
  open_ports: null,
  directory_scan: null,
};

function worded(check: StoredCheck): ReconCheck {
  const findings = check.findings.map((finding) => {
    const [severity, title, remedy] = FINDINGS[finding.code];
    return { ...finding, check: check.name, severity, title, remedy };
  });
  return { ...check, findings };
}

function listIn(text: string | null): string[] | null {
  return text?.split(',').filter(Boolean) ?? null;
}

function reportOf(row: ReconRow): ReconReport | null {
  if (row.recon_found_at === null) return null;
  const checks = [...row.recon_checks, ...row.recon_active_checks].map(worded);
  return {
    foundAt: row.recon_found_at,
    checks,
    findings: checks
      .flatMap(({ findings }) => findings)
      .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)),
    technologies: row.tech_found_at || row.tech_browser_found_at ? row.technologies : null,
    allowedMethods: listIn(row.allowed_http_methods),
    waf: row.waf_name,
    subdomainCount: row.passive_subdomain_count,
    subdomains: row.passive_subdomain_count === null ? null : row.passive_subdomains,
    openPorts: listIn(row.open_ports)?.map(Number) ?? null,
    reachablePaths: listIn(row.directory_scan),
  };
}

/** Recon results as one viewer may see them. */
export class ReconReports {
  readonly #parts: { store: Store; ownership: Ownership };

  constructor(parts: { store: Store; ownership: Ownership }) {
    this.#parts = parts;
  }

  async getMany(viewer: Viewer, domains: readonly DomainName[]): Promise<(ReconReport | null)[]> {
    const { store, ownership } = this.#parts;
    const rows = await store.getMany(domainsProcessed, domains.map(factsKey), COLUMNS);
    // Read second, since a scan ends a proof before it stores results that the proof no longer covers.
    const proofs = await ownership.getMany(
      viewer,
      domains.map(({ name }) => name),
    );
    return rows.map(
      (row, index) => row && reportOf(proofs[index]?.state === 'VERIFIED' ? row : { ...row, ...WITHHELD }),
    );
  }
}
