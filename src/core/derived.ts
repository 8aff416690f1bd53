import type { DomainFacts, DomainsProcessed, FactColumn } from '../datasources/tables/domains-processed.ts';
import type { domainSearch } from '../datasources/tables/results.ts';
import type { OwnedValues } from '../datasources/tables/table.ts';
import { MERGED_TECHNOLOGIES } from './merged-technologies.ts';

/** Columns with several sources: each source keeps its own result, and one function merges them. */
export interface Derivation {
  sources: FactColumn[];
  merge(sources: Partial<DomainFacts>): {
    facts: Partial<OwnedValues<DomainsProcessed, 'derived'>>;
    searchValues?: Partial<OwnedValues<typeof domainSearch, 'derived'>>;
  };
}

export const DERIVATIONS: Derivation[] = [
  {
    sources: ['html_has_google_tag'],
    merge: (sources) => ({ facts: { contains_gtm_or_ga: sources.html_has_google_tag ?? null } }),
  },
  MERGED_TECHNOLOGIES,
];
