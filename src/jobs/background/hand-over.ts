import type { DiscoverySource, HostSighting } from '../../model/discovery.ts';
import type { JobRun } from './job.ts';

export const BATCH_SIZE = 1000;

/** Gives names to the intake as it has room, and counts what became of them. They are stored when it resolves. */
export async function handOver(
  run: JobRun,
  source: DiscoverySource,
  sightings: HostSighting[],
  signal: AbortSignal,
): Promise<void> {
  for (let start = 0; start < sightings.length; start += BATCH_SIZE) {
    const batch = sightings.slice(start, start + BATCH_SIZE);
    await run.core.discovery.whenRoom(signal);
    signal.throwIfAborted();
    const { admitted, repeats, refused } = await run.core.discovery.admit(source, batch);
    run.count('names', batch.length);
    run.count('admitted', admitted.length);
    run.count('repeats', repeats);
    for (const { reason } of refused) run.count(`refused-${reason}`);
  }
}
