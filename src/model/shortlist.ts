import { DAY_MS, SECOND_MS } from './clock.ts';

export const SHORTLIST_STATES = ['QUEUED', 'RUNNING', 'FINISHED', 'CANCELLED', 'STOPPED'] as const;
export type ShortlistState = (typeof SHORTLIST_STATES)[number];

export const SHORTLIST_LIMITS = { domains: 100_000, openPerUser: 10, open: 2000, keptPerUser: 1000 } as const;
export const SHORTLIST_TTL_SECONDS = (90 * DAY_MS) / SECOND_MS;
export const SHORTLIST_JOB = 'scan-shortlists';

export interface ShortlistEstimate {
  domains: number;
  isExact: boolean;
  scanners: string[];
  seconds: number;
  /** Null when the plan has no limit. */
  scansLeft: number | null;
}

export interface ShortlistScan {
  id: string;
  state: ShortlistState;
  scanners: string[];
  total: number;
  succeeded: number;
  failed: number;
  skipped: number;
  remaining: number;
  secondsLeft: number | null;
  stopReason: string | null;
  requestedAt: Date;
  finishedAt: Date | null;
}

export function isOpen(state: ShortlistState | null): boolean {
  return state === 'QUEUED' || state === 'RUNNING';
}
