import { userPlans } from '../../datasources/tables/plans.ts';
import { trackedDomains } from '../../datasources/tables/profiles.ts';
import { DAY_MS } from '../../model/clock.ts';
import { Refusal } from '../../model/errors.ts';
import type { Job, JobRun } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';

/** One user's trouble must not hold up the rest. */
async function attempt(run: JobRun, uid: string, task: () => Promise<void>): Promise<void> {
  run.signal.throwIfAborted();
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    run.count('failed');
    run.noteError(`User ${uid}: ${error.message}`);
  }
}

function askStripe(run: JobRun): Promise<void> {
  return walkTable(run, userPlans, { limit: 50, columns: ['stripe_customer'] }, async (rows) => {
    for (const { uid } of rows.filter(({ stripe_customer }) => stripe_customer !== null)) {
      await attempt(run, uid, () => run.core.subscriptions.refresh(uid));
      run.count('customers');
    }
  });
}

function fitTracking(run: JobRun): Promise<void> {
  const hasPlans = run.settings.plans.file !== null;
  const columns = ['is_over_limit', 'floor_hours', 'max_pages'] as const;
  // A user's rows come together.
  let last: string | undefined;
  return walkTable(run, trackedDomains, { limit: 1000, columns }, async (rows) => {
    for (const { uid, is_over_limit, floor_hours, max_pages } of rows) {
      if (uid === last || !(hasPlans || is_over_limit || floor_hours !== null || max_pages !== null))
        continue;
      last = uid;
      await attempt(run, uid, async () => run.count('domains', await run.core.plans.apply(uid)));
    }
  });
}

const applyPlans: Job = {
  name: 'apply-plans',
  kind: 'JOB',
  description: "Brings users' tracking in line with their plans, and catches up on Stripe's lost events.",
  everyMs: DAY_MS,
  async run(run) {
    if (run.settings.plans.stripeKey !== null) await askStripe(run);
    await fitTracking(run);
  },
};

export default applyPlans;
