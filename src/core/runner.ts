import type { Lane, ScannerInfo } from '../model/scan.ts';
import type { WorkRequest } from '../model/work.ts';
import type { Backlog } from '../model/workers.ts';

/** The shortest interval that a domain's watchers ask for, and who asks for it. */
export interface Watch {
  refreshHours: number;
  sponsor: string;
}

/** All that the core asks of the job runner. Each change is durable once its promise resolves. */
export interface Runner {
  readonly scanners: readonly ScannerInfo[];
  /** Null when the scanner can run. */
  unavailableReason(scanner: string): string | null;
  request(domain: string, request: WorkRequest): Promise<void>;
  withdraw(domain: string, scanId: string): Promise<void>;
  backlog(lane: Lane): Promise<Backlog[]>;
  pendingRequests(domain: string): Promise<WorkRequest[]>;
  /** `readWatch` is called again whenever the domain's work changes meanwhile, so the last reading wins. */
  reschedule(domain: string, readWatch: () => Promise<Watch | null>): Promise<void>;
  /** For each domain, when each scheduled scanner is next due. */
  nextDue(domains: readonly string[]): Promise<Map<string, Date>[]>;
}
