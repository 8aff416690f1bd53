import { setTimeout as sleep } from 'node:timers/promises';
import { FIRST_ADMIN } from '../../core/accounts.ts';
import { getRow } from '../../datasources/store/rows.ts';
import { businessSearchRuns } from '../../datasources/tables/businesses.ts';
import type { BusinessService } from '../../model/business-search.ts';
import { MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import { waitForRoom } from '../background/hand-over.ts';
import type { Job, JobRun } from '../background/job.ts';
import type { Directory } from './businesses/directory.ts';
import { openStreetMap } from './businesses/openstreetmap.ts';
import { googlePlaces } from './businesses/places.ts';
import { Sweep } from './businesses/sweep.ts';

/** A longer wait ends the run, and a later one goes on. */
const MAX_WAIT_MS = 20 * SECOND_MS;

/** Gives each of a service's due searches one request, and tells whether it made any. */
async function takeTurns(run: JobRun, service: BusinessService, directory: Directory): Promise<boolean> {
  const { core, clock, store, signal } = run;
  const due = (await core.businessSearches.list(FIRST_ADMIN)).filter(
    (search) =>
      search.service === service && search.nextRunAt !== null && search.nextRunAt.getTime() <= clock.now(),
  );
  // Those that have had the fewest go first, so that none starves when runs are short.
  for (const [index, search] of due.sort((a, b) => a.requests - b.requests).entries()) {
    // The time of the next request is in the cursor, so the pace holds over restarts and processes.
    const waitMs = Number(run.cursor[service] ?? 0) - clock.now();
    if (waitMs > MAX_WAIT_MS) return index > 0;
    await sleep(Math.max(0, waitMs), null, { signal });
    await waitForRoom(run, signal);
    const stayAway = (ms: number): Promise<void> =>
      run.save({ [service]: String(clock.now() + Math.max(ms, MINUTE_MS / directory.perMinute)) });
    await stayAway(0);
    const held = await getRow(store, businessSearchRuns, { id: search.id });
    await stayAway(await new Sweep(run, search, directory, held).step());
  }
  return due.length > 0;
}

const businesses: Job = {
  name: 'businesses',
  kind: 'FEED',
  description: "Runs admins' searches for businesses in Google Places and OpenStreetMap.",
  everyMs: 10 * SECOND_MS,
  off: ({ businesses: { placesKey, overpassUrl } }) =>
    placesKey || overpassUrl ? null : 'Set BLUEFROG_PLACES_API_KEY or BLUEFROG_OVERPASS_URL.',
  async run(run) {
    let working = 0;
    // A service with nothing to do keeps looking while the other works, so a long search holds up no other.
    const serve = async (service: BusinessService, directory: Directory): Promise<void> => {
      for (;;) {
        working++;
        try {
          while (await takeTurns(run, service, directory));
        } finally {
          working--;
        }
        for (let looks = 0; looks < 100 && working > 0; looks++)
          await sleep(100, null, { signal: run.signal });
        if (working === 0) return;
      }
    };
    const ends = await Promise.allSettled([
      serve('GOOGLE_PLACES', googlePlaces(run)),
      serve('OPENSTREETMAP', openStreetMap(run)),
    ]);
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
  },
};

export default businesses;
