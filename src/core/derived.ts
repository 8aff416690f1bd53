import type { DomainFacts, DomainsProcessed, FactColumn } from '../datasources/tables/domains-processed.ts';
import type { domainSearch } from '../datasources/tables/results.ts';
import type { OwnedValues } from '../datasources/tables/table.ts';
import { GOOGLE_TAG_PRESENCE } from './google-tag-presence.ts';
import { MERGED_TECHNOLOGIES } from './merged-technologies.ts';

/** Columns with several sources: each source keeps its own result, and one function merges them. */
export interface Derivation {
  sources: FactColumn[];
  merge(sources: Partial<DomainFacts>): {
    facts: Partial<OwnedValues<DomainsProcessed, 'derived'>>;
    searchValues?: Partial<OwnedValues<typeof domainSearch, 'derived'>>;
  };
}

export const DERIVATIONS: Derivation[] = [GOOGLE_TAG_PRESENCE, MERGED_TECHNOLOGIES];
