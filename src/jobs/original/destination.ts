import type { JobRun } from '../background/job.ts';
import type { Scanner } from '../scanner.ts';

/** Our side of an import. */
export interface Destination extends Pick<JobRun, 'store' | 'versions' | 'core' | 'queue' | 'signal'> {
  scanners: readonly Scanner[];
}
