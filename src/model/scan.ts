import type { Outcome } from './outcome.ts';
import { isPageId } from './target.ts';

export const LANES = ['light', 'browser'] as const;
export type Lane = (typeof LANES)[number];

export const SCAN_STATES = ['QUEUED', 'RUNNING', 'FINISHED', 'CANCELLED'] as const;
export type ScanState = (typeof SCAN_STATES)[number];

export interface ScanStep {
  scanner: string;
  state: ScanState;
  outcome: Outcome | null;
  reasonCode: string | null;
  reason: string | null;
}

/** One user's request to scan one domain. */
export interface Scan {
  id: string;
  userId: string;
  domainName: string;
  /** The page that it scans; null for the domain. */
  url: string | null;
  state: ScanState;
  steps: ScanStep[];
  requestedAt: Date;
  finishedAt: Date | null;
}

export function isOver(state: ScanState): boolean {
  return state === 'FINISHED' || state === 'CANCELLED';
}

/** What the rest of the product knows of a scanner. */
export interface ScannerInfo {
  name: string;
  description: string;
  lane: Lane;
  /** Scanners that run whenever this one is requested. */
  needs: string[];
  /** It also runs on users' pages, where it goes without its needs. */
  takesPages?: boolean;
  /** The least time between scheduled runs, whatever `refresh_hours` says. */
  floorHours: number;
  /** The interval for domains that nobody tracks; null for "on request". */
  untrackedHours: number | null;
  /** On an untracked domain that has been visited, it does not wait for a first request. */
  startsUntracked?: boolean;
  /** Tracking a target does not schedule it. */
  isOnRequest?: boolean;
  timeoutSeconds: number;
}

/** Those of the catalogue that can run on a target. */
export function scannersFor<S extends ScannerInfo>(catalogue: readonly S[], targetId: string): readonly S[] {
  return isPageId(targetId) ? catalogue.filter(({ takesPages }) => takesPages) : catalogue;
}

/** The named scanners with all that they need, in the catalogue's order. */
export function withNeeds<S extends ScannerInfo>(catalogue: readonly S[], names: Iterable<string>): S[] {
  const wanted = new Set(names);
  for (const name of wanted) {
    for (const need of catalogue.find((scanner) => scanner.name === name)?.needs ?? []) wanted.add(need);
  }
  return catalogue.filter((scanner) => wanted.has(scanner.name));
}
