import type { RowWrite } from '../../core/finding.ts';
import type { OriginalCluster } from '../../datasources/cassandra/original-cluster.ts';
import type { DomainFacts, FactOwner } from '../../datasources/tables/domains-processed.ts';
import type { Listing } from '../../model/business.ts';
import type { HostSighting } from '../../model/discovery.ts';
import type { DomainName } from '../../model/domain-name.ts';
import type { ToolResultDraft } from '../../model/tool-result.ts';
import type { OldRow } from './old-row.ts';

/** What one of our scanners would have stored. */
export interface Section {
  owner: FactOwner;
  at: Date;
  facts: Partial<DomainFacts>;
}

/** What one row of the original comes to. Reading makes it without our store, which is all that a dry run does. */
export interface Cargo {
  /** Whose `sections` and `rows` these are. */
  domain?: DomainName;
  sightings?: HostSighting[];
  sections?: Section[];
  rows?: RowWrite[];
  listing?: Listing;
  /** The account's, or else the first admin's. */
  toolResults?: ToolResultDraft[];
  account?: {
    uid: string;
    profile?: Record<string, string>;
    billing?: Record<string, string>;
    watches?: { name: string; refreshHours: number | null }[];
  };
}

/** Gives null for a row that only records a failure, and throws a Refusal for one that cannot be taken. */
export type Reader = (
  row: OldRow,
  source: Pick<OriginalCluster, 'find'>,
) => Cargo | null | Promise<Cargo | null>;

/** Without nulls and empty collections. */
export function known<T extends object>(values: T): Partial<T> {
  const isKnown = (value: unknown): boolean =>
    typeof value === 'object'
      ? value instanceof Date || Object.keys(value ?? {}).length > 0
      : value !== undefined;
  return Object.fromEntries(Object.entries(values).filter(([, value]) => isKnown(value))) as Partial<T>;
}

export function isEmpty(values: object): boolean {
  return Object.keys(values).length === 0;
}
