import { markChannel, markTarget } from '../../core/alerts/marks.ts';
import { alertChannels, alertWatchedTargets } from '../../datasources/tables/alerts.ts';
import { trackedDomains } from '../../datasources/tables/profiles.ts';
import { DAY_MS } from '../../model/clock.ts';
import type { Job } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';

const PAGE = { limit: 200, columns: [] };

const sweepAlerts: Job = {
  name: 'sweep-alerts',
  kind: 'JOB',
  description: 'Has every tracked domain and every channel looked at, for expiry dates that draw near.',
  everyMs: DAY_MS,
  async run(run) {
    const markAll = async (targets: string[]): Promise<void> => {
      await Promise.all([...new Set(targets)].map((target) => markTarget(run, target)));
      run.count('targets', targets.length);
    };
    await walkTable(run, trackedDomains, PAGE, (rows) => markAll(rows.map(({ name }) => name)));
    await walkTable(run, alertWatchedTargets, PAGE, async (rows) => {
      const keys = rows.map(({ uid, target }) => ({ uid, name: target }));
      const tracked = await run.store.getMany(trackedDomains, keys, []);
      await markAll(rows.filter((_, index) => !tracked[index]).map(({ target }) => target));
    });
    await walkTable(run, alertChannels, PAGE, (rows) =>
      Promise.all(rows.map((key) => markChannel(run, key))),
    );
  },
};

export default sweepAlerts;
