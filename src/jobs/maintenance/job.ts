import type { Store } from '../../datasources/store/store.ts';
import type { Clock, Versions } from '../../model/clock.ts';
import type { Log } from '../../model/log.ts';
import type { Settings } from '../../model/settings.ts';
import type { WorkQueue } from '../runner/work-queue.ts';

export interface JobParts {
  store: Store;
  clock: Clock;
  versions: Versions;
  settings: Settings;
  log: Log;
  queue: WorkQueue;
}

export interface Job {
  name: string;
  everyMs: number;
  /** Does a little of the job. Resolves to where to go on from, or null when it is done. */
  step(parts: JobParts, resumeFrom: string | null): Promise<string | null>;
}
