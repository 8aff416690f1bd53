import { createApp } from '../../src/app.ts';
import { createLog } from '../../src/cli/environment.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { updateRow } from '../../src/datasources/store/rows.ts';
import { domainWork } from '../../src/datasources/tables/work.ts';
import { NO_WORK, type Work } from '../../src/jobs/runner/schedule.ts';
import { LANES } from '../../src/model/scan.ts';
import { readSettings } from '../../src/model/settings.ts';

const AT_ONCE = 200;
const COSTLY_ONE_IN = 10;

/**
 * Tracks the names hourly, as if they had been scanned before: they come due one by one, the first in `leadMs`.
 * For one in ten, the light lane's daily and weekly scanners come due too.
 */
export async function seedSchedule(
  environment: Record<string, string>,
  names: string[],
  { leadMs, everyMs }: { leadMs: number; everyMs: number },
): Promise<void> {
  const settings = readSettings({ ...environment, BLUEFROG_LOG_LEVEL: 'error' });
  const app = await createApp(settings, await createLog(settings));
  const { queue, scanners } = app.runner;
  try {
    for (let start = 0; start < names.length; start += AT_ONCE)
      await app.core.tracking.track(FIRST_ADMIN, {
        names: names.slice(start, start + AT_ONCE),
        refreshHours: 1,
      });

    const now = Date.now();
    const seed = (domain: string, index: number): Promise<void>[] =>
      LANES.map(async (lane) => {
        const own = scanners.filter((scanner) => scanner.lane === lane);
        const runs = own.map(({ name }) => ({
          scanner: name,
          at: new Date(now),
          failures: 0,
          retryAt: null,
        }));
        const edit = (work: Work | null): Work => {
          const dueTimes = queue.schedule.dueTimes(domain, lane, { ...(work ?? NO_WORK), runs });
          const moved = runs.map((run, at) => {
            const comesDue = lane === 'light' && (own[at]?.floorHours === 1 || index % COSTLY_ONE_IN === 0);
            const interval = (dueTimes.get(run.scanner) ?? now) - now;
            return comesDue ? { ...run, at: new Date(now + leadMs + index * everyMs - interval) } : run;
          });
          return { ...(work ?? NO_WORK), runs: moved };
        };
        await queue.hint(
          domain,
          lane,
          (await updateRow(app.store, domainWork, { domain, lane }, edit)) ?? NO_WORK,
        );
      });
    await Promise.all(names.flatMap(seed));
  } finally {
    await app.close();
  }
}
