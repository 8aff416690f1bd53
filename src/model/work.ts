import type { Lane } from './scan.ts';

export interface LastRun {
  scanner: string;
  at: Date;
  /** Failures running, for back-off. */
  failures: number;
  /** When set, the next run is then and not after the usual interval. */
  retryAt: Date | null;
}

/** The part of a scan that one lane has yet to do. */
export interface WorkRequest {
  scanId: string;
  userId: string;
  scanners: string[];
  requestedAt: Date;
}

/** A scanner's work that spans visits. It lasts until the scanner ends, or nobody wants it any more. */
export interface Unfinished {
  scanner: string;
  /** The scanner does not run again before this. */
  resumeAt: Date;
  /** What the scanner needs to carry on. */
  note: string | null;
}

export interface Lease {
  owner: string;
  /** Heartbeats move this on, but never past the deadline. */
  until: Date;
  deadline: Date;
}

export const PRIORITIES = ['requested', 'tracked', 'untracked'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** A note that a domain may have work due. Only its work row can tell. */
export interface Hint {
  domain: string;
  lane: Lane;
  priority: Priority;
  dueAt: Date;
  /** The user whose turn the work takes. */
  sponsor: string | null;
}
