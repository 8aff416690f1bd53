import { domains } from '../../../datasources/tables/discovery.ts';
import type { HostSighting } from '../../../model/discovery.ts';
import { splitName } from '../../../model/domain-name.ts';
import { tally, waitForRoom } from '../../background/hand-over.ts';
import type { JobRun } from '../../background/job.ts';

const SIGHTINGS_AT_ONCE = 1000;

function today({ clock }: JobRun): string {
  return new Date(clock.now()).toISOString().slice(0, 10);
}

function spentOn(run: JobRun, day: string): number {
  return run.cursor.day === day ? Number(run.cursor.spent) : 0;
}

/** Holds the cap too, so that raising it ends the wait. */
function capMark(run: JobRun): string {
  return `${today(run)} ${run.settings.discovery.dailyCap}`;
}

/** Why no more names can enter today; null when they can. */
export function whySpent(run: JobRun): string | null {
  const { dailyBudget } = run.settings.hunter;
  if (spentOn(run, today(run)) >= dailyBudget)
    return `Today's ${dailyBudget} new names are used up (BLUEFROG_HUNTER_DAILY_BUDGET).`;
  return run.cursor.capped === capMark(run)
    ? "Today's new names from all sources are used up (BLUEFROG_DISCOVERY_DAILY_CAP)."
    : null;
}

function siteName({ host }: HostSighting): string {
  return splitName(host).parent ?? host;
}

async function newNamesIn({ store }: JobRun, sightings: HostSighting[]): Promise<string[]> {
  const keys = [...new Set(sightings.map(siteName))].map((domain) => ({ domain }));
  const records = await store.getMany(domains, keys, ['source']);
  return keys.filter((_, index) => !records[index]?.source).map(({ domain }) => domain);
}

/** Only new names cost. False when some have to wait for another day. */
export async function admitWithinBudget(run: JobRun, sightings: HostSighting[]): Promise<boolean> {
  const { discovery } = run.core;
  for (const waiting = [...sightings]; waiting.length > 0;) {
    await waitForRoom(run);
    if (whySpent(run) !== null) return false;
    const day = today(run);
    const spent = spentOn(run, day);
    const batch = waiting.splice(0, SIGHTINGS_AT_ONCE);
    const fresh = await newNamesIn(run, batch);
    const beyond = new Set(fresh.splice(run.settings.hunter.dailyBudget - spent));
    waiting.unshift(...batch.filter((sighting) => beyond.has(siteName(sighting))));

    // Paid for first, so that no crash can take the day over its budget.
    await run.save({ day, spent: String(spent + fresh.length) });
    const within = batch.filter((sighting) => !beyond.has(siteName(sighting)));
    const admission = await discovery.admit('hunter', within);
    const isCapped = tally(run, admission) > 0;
    await run.save({
      spent: String(spent + admission.admitted.length),
      capped: isCapped ? capMark(run) : null,
    });
    if (isCapped) return false;
  }
  return true;
}
