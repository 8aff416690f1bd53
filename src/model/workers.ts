import { type Lane, LANES } from './scan.ts';
import type { Priority } from './work.ts';

/** What a process can be given to do. `jobs` are feeds, alerts and upkeep. */
export const PROCESS_ROLES = ['api', ...LANES, 'jobs'] as const;
export type ProcessRole = (typeof PROCESS_ROLES)[number];

export interface Backlog {
  priority: Priority;
  waiting: number;
  /** When false, more are waiting. */
  isExact: boolean;
  lagSeconds: number;
}

export interface LaneStatus {
  lane: Lane;
  backlog: Backlog[];
  slots: number;
  neededSlots: number | null;
  isOverCapacity: boolean | null;
}

export interface ProcessStatus {
  id: string;
  host: string;
  roles: ProcessRole[];
  startedAt: Date;
  seenAt: Date;
}

export interface ScannerLoad {
  scanner: string;
  lane: Lane;
  runsPerDay: number;
  meanSeconds: number | null;
}

export interface WorkerStatus {
  processes: ProcessStatus[];
  lanes: LaneStatus[];
  scanners: ScannerLoad[];
}
