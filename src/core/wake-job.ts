import { updateRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { backgroundJobs } from '../datasources/tables/background-jobs.ts';
import { NEW_JOB } from './job-control.ts';

/** Asks for a run that starts after now, even if one is under way. A job that an admin has paused stays paused. */
export async function wakeJob(store: Store, name: string): Promise<void> {
  await updateRow(store, backgroundJobs, { name }, (row) =>
    row?.requested === 'real' ? null : { ...(row ?? NEW_JOB), requested: 'real' as const },
  );
}
