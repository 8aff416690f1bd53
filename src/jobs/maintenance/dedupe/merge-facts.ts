import { isDeepStrictEqual } from 'node:util';
import {
  type DomainFacts,
  domainsProcessed,
  type FactColumn,
  FOUND_AT,
} from '../../../datasources/tables/domains-processed.ts';

export interface FactsMerge {
  /** What to write to the clean row. A set holds only the members to add. */
  values: Partial<DomainFacts>;
  /** Columns where the rows disagree, so that one value gives way. */
  conflicts: FactColumn[];
}

const TIMES: Partial<Record<string, FactColumn>> = FOUND_AT;

function isEmpty(value: unknown): boolean {
  if (value === null || value === undefined) return true;
  if (typeof value === 'string') return value.trim() === '';
  return typeof value === 'object' && !(value instanceof Date) && Object.keys(value).length === 0;
}

/** 0 for values that carry no time. */
function timeOf(row: Partial<DomainFacts>, owner: string): number {
  const column = TIMES[owner];
  return Number(column && row[column]) || 0;
}

/**
 * Of two values the newer look's stays, or else the clean row's, and either fills the other's gaps.
 * `complete` names the owners whose columns in the clean row we wrote whole: a gap there means "found none".
 */
export function mergeFacts(
  clean: Partial<DomainFacts>,
  stray: Partial<DomainFacts>,
  complete: ReadonlySet<string>,
): FactsMerge {
  const values: Record<string, unknown> = {};
  const conflicts: FactColumn[] = [];
  for (const column of Object.keys(stray) as FactColumn[]) {
    const { owner, type } = domainsProcessed.columns[column];
    const [ours, theirs] = [clean[column] ?? null, stray[column]];
    const isNewer = timeOf(stray, owner) > timeOf(clean, owner);
    if (isEmpty(theirs)) {
      // From a dated look, empty text means "none", which says more than null.
      if (theirs === '' && ours === null && isNewer) values[column] = theirs;
    } else if (type.kind === 'set') {
      const added = new Set(theirs as string[]).difference(new Set(ours as string[] | null));
      if (added.size > 0) values[column] = [...added];
    } else if (!isDeepStrictEqual(ours, theirs)) {
      const isTaken = isNewer || (isEmpty(ours) && !complete.has(owner));
      if (isTaken) values[column] = theirs;
      if (!(isTaken && isEmpty(ours)) && column !== TIMES[owner]) conflicts.push(column);
    }
  }
  return { values, conflicts };
}
