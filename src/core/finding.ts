import type { DomainsProcessed, FactOwner, FOUND_AT } from '../datasources/tables/domains-processed.ts';
import type { domainSearch } from '../datasources/tables/results.ts';
import type { Key, OwnedValues, Table, Values } from '../datasources/tables/table.ts';
import type { Change } from '../model/findings.ts';
import type { Figures } from '../model/metrics.ts';

/** All of a scanner's columns in `domains_processed`, but for its time of success. */
export type Facts<Owner extends FactOwner> = Omit<
  OwnedValues<DomainsProcessed, Owner>,
  (typeof FOUND_AT)[Owner]
>;

/** A write to another table. It may set only columns that the scanner owns. */
export interface RowWrite {
  table: Table;
  key: object;
  values: object;
  ttlSeconds?: number;
}

export function rowWrite<T extends Table>(table: T, key: Key<T>, values: Partial<Values<T>>): RowWrite {
  return { table, key, values };
}

/** A report or screenshot. Its name comes from `visit.fileName`. */
export interface StoredFile {
  name: string;
  bytes: Uint8Array;
}

/** What a successful look found. */
export interface Finding<Owner extends FactOwner> {
  facts: Facts<Owner>;
  /** Only for an audit, since retention finds them through its history. */
  files?: StoredFile[];
  /** For a look that could not read everything: the facts to store instead, given those of the last look. */
  carryOver?(previous: Facts<Owner>): Facts<Owner>;
  /** For a look that left something open: the schedule comes back no sooner than this, as after a failure. */
  retryAfterMs?: number;
  /** History and other rows. Key them by `at`, which a rerun after a crash shares. `previous` is null at first. */
  rows?(previous: Facts<Owner> | null, at: Date): RowWrite[];
}

/** How a scanner's facts become change events and search values. */
export interface FactRules<Owner extends FactOwner> {
  name: Owner;
  /** Between two successful looks. Leave out noise, such as TTLs and timings. */
  changes(previous: Facts<Owner>, current: Facts<Owner>): Change[];
  /** An audit has these. Each of its successes is then kept in the history. */
  figures?(facts: Facts<Owner>): Figures;
  /** From stored facts alone, so that the projection can be rebuilt. */
  searchValues(facts: Facts<Owner>, foundAt: Date | null): OwnedValues<typeof domainSearch, Owner>;
}
