import type { Core } from '../../core/core.ts';
import type { Store } from '../../datasources/store/store.ts';
import type { JobInfo } from '../../model/background-job.ts';
import type { Versions } from '../../model/clock.ts';
import type { Settings } from '../../model/settings.ts';
import type { WorkQueue } from '../runner/work-queue.ts';
import type { Services } from '../services.ts';

/** What lives as long as the process, and jobs may use. */
export interface JobParts extends Services {
  store: Store;
  versions: Versions;
  core: Core;
  queue: WorkQueue;
}

/** One run's view. */
export interface JobRun extends JobParts {
  /** Aborts at a pause, at shutdown, and when another process has taken over. */
  signal: AbortSignal;
  isDryRun: boolean;
  /** As last saved. A feed's lasts for good; a job's, until its run is over. */
  cursor: Readonly<Record<string, string>>;
  /** Stores these entries of the cursor, with the counts; null removes one. Rejects once the run is not ours. */
  save(entries: Record<string, string | null>): Promise<void>;
  count(name: string, amount?: number): void;
  /** Adds a line to the run's report. */
  report(line: string): void;
  /** How far a feed is behind its source. */
  setLag(ms: number | null): void;
  /** Shows admins a fault that the run goes on after. */
  noteError(message: string): void;
}

/** A file in `feeds/` or `maintenance/` whose default export is one of these runs in exactly one process. */
export interface Job extends Omit<JobInfo, 'offReason'> {
  /** Why it is off with these settings, and which one turns it on. */
  off?(settings: Settings): string | null;
  /** If it rejects, or its process dies, it is run again from the saved cursor. */
  run(run: JobRun): Promise<void>;
}
