// What a domain's search row should hold, from what is stored of it.
import { DERIVATIONS } from '../../../core/derived.ts';
import { nameCells } from '../../../core/intake.ts';
import { mapValues } from '../../../datasources/store/values.ts';
import {
  type DomainFacts,
  domainsProcessed,
  type FactOwner,
  FOUND_AT,
} from '../../../datasources/tables/domains-processed.ts';
import type { domainSearch } from '../../../datasources/tables/results.ts';
import type { Values } from '../../../datasources/tables/table.ts';
import type { DomainName } from '../../../model/domain-name.ts';
import type { Scanner } from '../../scanner.ts';

export type SearchCells = Partial<Values<typeof domainSearch>>;

function lookedAt(facts: DomainFacts, owner: string): Date | null {
  return facts[FOUND_AT[owner as FactOwner]] ?? null;
}

function known(values: object, isKnown: boolean): object {
  return isKnown ? values : mapValues(values, () => null);
}

/** `record` is the domain's row of `domains`. An admission writes that last, so what it lacks is left as it is. */
export function originCells(
  domain: DomainName,
  record?: { source: string | null; created_at: Date | null } | null,
): SearchCells {
  return {
    ...nameCells(domain),
    source: record?.source ?? undefined,
    first_seen_at: record?.created_at ?? undefined,
  };
}

export function scannedCells(scanners: readonly Scanner[], facts: DomainFacts): SearchCells {
  const cells = {};
  for (const scanner of scanners) {
    const foundAt = lookedAt(facts, scanner.name);
    Object.assign(cells, known(scanner.searchValues(facts, foundAt), foundAt !== null));
  }
  return cells;
}

export function derivedCells(facts: DomainFacts): { facts: Partial<DomainFacts>; search: SearchCells } {
  const cells = { facts: {}, search: {} };
  for (const derivation of DERIVATIONS) {
    const isKnown = derivation.sources.some(
      (column) => facts[column] !== null && lookedAt(facts, domainsProcessed.columns[column].owner) !== null,
    );
    const merged = derivation.merge(facts);
    if (isKnown) Object.assign(cells.facts, merged.facts);
    Object.assign(cells.search, known(merged.searchValues ?? {}, isKnown));
  }
  return cells;
}
