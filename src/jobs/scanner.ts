import type { FactRules, Finding } from '../core/finding.ts';
import type { DomainFacts, FactColumn, FactOwner } from '../datasources/tables/domains-processed.ts';
import type { DomainName } from '../model/domain-name.ts';
import type { ScanFailure } from '../model/outcome.ts';
import type { ScannerInfo } from '../model/scan.ts';
import type { Settings } from '../model/settings.ts';
import type { Services } from './services.ts';

/** A scanner's view of one visit to a domain, or to a user's page of it. */
export interface Visit extends Services {
  domain: DomainName;
  /** The page's URL; null when the visit is to the domain. */
  page: string | null;
  /** What the target's work, checks and history are kept under. */
  targetId: string;
  /** The time that this visit's history is kept under; the same for a rerun after a crash. */
  startedAt: Date;
  /** Aborts at the scanner's deadline, on cancellation and at shutdown. */
  signal: AbortSignal;
  /** True while a user waits for this scanner. */
  isRequested(): boolean;
  /** The target's stored facts, once the scanners that this one needs have ended and been committed. */
  stored<C extends FactColumn>(columns: readonly C[]): Promise<Pick<DomainFacts, C> | null>;
  /** The name to store a file of this audit under, given one such as `mobile.jpg`. */
  fileName(file: string): string;
  /** What this scanner noted before it threw NotDone, or its process ended; null when it starts afresh. */
  note: string | null;
  /** Stores the note at once. Rejects if the work has passed to another process. */
  keepNote(note: string): Promise<void>;
  /** Runs `load` once for all the scanners of this visit. Its own signal aborts when the visit ends. */
  shared<T>(load: (visit: Visit) => T): T;
}

/** A file in `scanners/` whose default export is one of these is a scanner. */
export interface Scanner<Owner extends FactOwner = FactOwner>
  extends Omit<ScannerInfo, 'name'>, FactRules<Owner> {
  /** Replaces those of its properties that depend on settings. */
  tuned?(settings: Settings): Partial<Pick<ScannerInfo, 'floorHours' | 'isOnRequest' | 'timeoutSeconds'>>;
  /** Why it cannot run here, with the remedy. Its checks are then SKIPPED. */
  unavailable?(services: Services): ScanFailure | null;
  /** For `doctor` and each start: says which files it uses, or throws an Error that names a bad one. No network. */
  verify?(settings: Settings): Promise<string>;
  /** Throws a ScanFailure when it could not tell, or NotDone to be run again later. */
  run(visit: Visit): Promise<Finding<Owner>>;
}
