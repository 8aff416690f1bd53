import { setTimeout as sleep } from 'node:timers/promises';
import { readFrame } from '../../analysis/certstream-frame.ts';
import { messageOf } from '../../model/errors.ts';
import type { Job, JobRun } from '../background/job.ts';
import { HostBuffer } from './certstream/host-buffer.ts';

const BATCH_HOSTS = 10_000;
// Larger batches share their pages and their syncs to disk.
const GATHER_MS = 1000;

function receive(run: JobRun, buffer: HostBuffer, text: string): boolean {
  const frame = readFrame(text);
  if (typeof frame === 'string') {
    run.count(frame === 'bad' ? 'bad-messages' : 'other-messages');
    return false;
  }
  run.count('certificates');
  for (const host of frame.hosts) {
    const fate = buffer.offer(host, frame.seenAt);
    if (fate !== 'kept') run.count(fate);
  }
  return true;
}

/** If there is no room, or the store fails, the hosts stay in the buffer. Tells whether they went. */
async function storeBatch(run: JobRun, buffer: HostBuffer): Promise<boolean> {
  const { discovery } = run.core;
  const batch = buffer.first(BATCH_HOSTS);
  run.setLag(run.clock.now() - Number(batch[0]?.seenAt ?? run.clock.now()));
  if (batch.length === 0) return false;
  try {
    const full = await discovery.whyFull();
    if (full !== null) throw new Error(full);
    const { admitted, repeats, refused } = await discovery.admit('certstream', batch);
    buffer.remove(batch.length);
    run.count('admitted', admitted.length);
    run.count('repeats', repeats);
    for (const { reason } of refused) run.count(`refused-${reason}`);
    return true;
  } catch (error) {
    run.noteError(messageOf(error));
    return false;
  }
}

async function keepStoring(run: JobRun, buffer: HostBuffer): Promise<void> {
  const { signal } = run;
  while (!signal.aborted) {
    const isStored = await storeBatch(run, buffer);
    if (!isStored || buffer.size < BATCH_HOSTS) await sleep(GATHER_MS, null, { signal }).catch(() => null);
  }
}

const certstream: Job = {
  name: 'certstream',
  kind: 'FEED',
  description: 'Takes the names in new certificates from a CertStream server.',
  everyMs: 0,
  off: ({ discovery }) => (discovery.certstream.url ? null : 'Set BLUEFROG_CERTSTREAM_URL.'),
  async run(run) {
    const { url, maxBuffered } = run.settings.discovery.certstream;
    if (url === null) return;
    const { stayConnected } = await import('./certstream/connection.ts');
    const buffer = new HostBuffer(maxBuffered, run.clock);
    await Promise.all([
      stayConnected(run, url, (text) => receive(run, buffer, text)),
      keepStoring(run, buffer),
    ]);
    // One last batch, so that stopping is quick.
    await storeBatch(run, buffer);
    run.count('dropped', buffer.size);
  },
};

export default certstream;
