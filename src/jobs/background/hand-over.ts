import type { Admission, DiscoverySource, HostSighting } from '../../model/discovery.ts';
import type { JobRun } from './job.ts';

export const BATCH_SIZE = 1000;

/** Waits until the intake has room, and shows admins why. */
export async function waitForRoom(run: JobRun, signal = run.signal): Promise<void> {
  const full = await run.core.discovery.whyFull();
  if (full !== null) {
    run.noteError(`It waits for room. ${full}`);
    await run.core.discovery.whenRoom(signal);
  }
  signal.throwIfAborted();
}

/** Counts what became of names, and gives the number that the daily cap refused, which the source must answer for. */
export function tally(run: JobRun, { admitted, repeats, refused }: Admission): number {
  run.count('admitted', admitted.length);
  run.count('repeats', repeats);
  const ruledOut = refused.filter(({ reason }) => reason !== 'daily-cap');
  for (const { reason } of ruledOut) run.count(`refused-${reason}`);
  return refused.length - ruledOut.length;
}

/** For a stream that goes on past the daily cap, so that the domains we hold stay up to date. */
export function noteSkipped(run: JobRun, capped: number): void {
  if (capped === 0) return;
  run.count('refused-daily-cap', capped);
  run.noteError(
    `Today's ${run.settings.discovery.dailyCap} new names are used up (BLUEFROG_DISCOVERY_DAILY_CAP). ` +
      'New names are skipped until midnight UTC, and are not read again.',
  );
}

/** Gives names to the intake as it has room. They are stored when it resolves, but for the number that it gives: see `tally`. */
export async function handOver(
  run: JobRun,
  source: DiscoverySource,
  sightings: HostSighting[],
  signal: AbortSignal,
): Promise<number> {
  let capped = 0;
  for (let start = 0; start < sightings.length; start += BATCH_SIZE) {
    const batch = sightings.slice(start, start + BATCH_SIZE);
    await waitForRoom(run, signal);
    capped += tally(run, await run.core.discovery.admit(source, batch));
    run.count('names', batch.length);
  }
  return capped;
}
