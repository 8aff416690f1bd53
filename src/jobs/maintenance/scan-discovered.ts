import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { domainWork } from '../../datasources/tables/work.ts';
import type { Job, JobRun } from '../background/job.ts';
import { awaitsFirstVisit } from '../runner/first-visit.ts';

const POLL_MS = 500;
// Enough to keep several processes' lanes busy between two readings of the due index.
const WAITING_PER_SLOT = 5;
const NAMES_AT_ONCE = 50;

async function stillWaiting({ store }: JobRun, names: string[]): Promise<string[]> {
  const keys = names.map((domain) => ({ domain, lane: 'light' as const }));
  const rows = await store.getMany(domainWork, keys, ['runs', 'lease']);
  return names.filter((_, index) => rows[index] && awaitsFirstVisit(rows[index]));
}

/** A batch leaves the backlog only once all of it is queued, and queueing a name twice changes nothing. */
async function feedTheQueue(run: JobRun): Promise<void> {
  const { core, queue, settings, signal } = run;
  const { backlog } = core.discovery;
  const most = settings.concurrency * WAITING_PER_SLOT;
  let waiting: string[] = [];
  while (!signal.aborted) {
    const batch = await backlog.first();
    if (batch === null) {
      await sleep(POLL_MS, null, { signal });
      continue;
    }
    while (batch.names.length > 0) {
      signal.throwIfAborted();
      if (waiting.length >= most) {
        await sleep(POLL_MS, null, { signal });
        waiting = await stillWaiting(run, waiting);
      }
      const names = batch.names.splice(0, most - waiting.length);
      await pLimit(NAMES_AT_ONCE).map(names, (name) => queue.discover(name));
      waiting.push(...names);
      run.count('queued', names.length);
    }
    await backlog.remove(batch);
  }
}

const scanDiscovered: Job = {
  name: 'scan-discovered',
  kind: 'JOB',
  description: 'Queues discovered domains for their first scan, as fast as the light lane takes them.',
  everyMs: 0,
  off: ({ discovery }) => (discovery.isScanning ? null : 'BLUEFROG_DISCOVERY_SCAN is false.'),
  run: feedTheQueue,
};

export default scanDiscovered;
