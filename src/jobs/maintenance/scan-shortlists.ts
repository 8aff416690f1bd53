import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE_MS } from '../../model/clock.ts';
import { SHORTLIST_JOB } from '../../model/shortlist.ts';
import type { Job } from '../background/job.ts';

const POLL_MS = 250;

const scanShortlists: Job = {
  name: SHORTLIST_JOB,
  kind: 'JOB',
  description: "Feeds users' shortlists to the queue, a window at a time.",
  // A new shortlist wakes it. This is for one whose process died before it could.
  everyMs: 10 * MINUTE_MS,
  async run(run) {
    const { core, signal } = run;
    for (let queued; (queued = await core.shortlists.feeder.step()) !== null;) {
      run.count('queued', queued);
      await sleep(POLL_MS, null, { signal });
    }
  },
};

export default scanShortlists;
