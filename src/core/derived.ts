import type { DomainFacts, FactColumn } from '../datasources/tables/domains-processed.ts';

/** Columns with several sources: each source keeps its own result, and one function merges them. */
export interface Derivation {
  sources: FactColumn[];
  merge(facts: Partial<DomainFacts>): Partial<DomainFacts>;
}

export const DERIVATIONS: Derivation[] = [
  {
    sources: ['html_has_google_tag'],
    merge: (facts) => ({ contains_gtm_or_ga: facts.html_has_google_tag ?? null }),
  },
];
