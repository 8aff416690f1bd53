import { setTimeout as sleep } from 'node:timers/promises';
import { siblingModule, Thread } from '../../datasources/threads.ts';
import type { HostSighting } from '../../model/discovery.ts';
import { messageOf } from '../../model/errors.ts';
import { noteSkipped, tally } from '../background/hand-over.ts';
import type { Job, JobRun } from '../background/job.ts';
import type { Stream, StreamSettings } from './certstream/stream-thread.ts';

const BATCH_HOSTS = 5000;
// Larger batches share their pages and their syncs to disk.
const GATHER_MS = 1000;

/** Carries hosts from the stream's thread to the intake. A batch that the store fails on is kept for the next turn. */
class Carrier {
  readonly #run: JobRun;
  readonly #stream: Thread<Stream>;
  #batch: HostSighting[] = [];
  #left = 0;

  constructor(run: JobRun, stream: Thread<Stream>) {
    this.#run = run;
    this.#stream = stream;
  }

  get waiting(): number {
    return this.#batch.length + this.#left;
  }

  /** Tells whether there is reason to go on at once. */
  async turn(): Promise<boolean> {
    const run = this.#run;
    const { discovery } = run.core;
    try {
      const full = await discovery.whyFull().catch(messageOf);
      await this.#fetch(full === null ? BATCH_HOSTS - this.#batch.length : 0);
      if (full !== null) run.noteError(full);
      if (full !== null || this.#batch.length === 0) return false;
      noteSkipped(run, tally(run, await discovery.admit('certstream', this.#batch)));
      this.#batch = [];
      return this.#left > 0;
    } catch (error) {
      run.noteError(messageOf(error));
      return false;
    }
  }

  async #fetch(most: number): Promise<void> {
    const { hosts, times, left, lagMs, counts, error } = await this.#stream.call('take', most);
    for (const [index, host] of hosts.entries())
      this.#batch.push({ host, seenAt: new Date(times[index] ?? NaN) });
    this.#left = left;
    this.#run.setLag(lagMs);
    for (const [name, amount] of Object.entries(counts)) this.#run.count(name, amount);
    if (error !== null) this.#run.noteError(error);
  }
}

const certstream: Job = {
  name: 'certstream',
  kind: 'FEED',
  description: 'Takes the names in new certificates from a CertStream server.',
  everyMs: 0,
  off: ({ discovery }) => (discovery.certstream.url ? null : 'Set BLUEFROG_CERTSTREAM_URL.'),
  async run(run) {
    const { signal, settings } = run;
    const { allowNetworks, portMap, extraCaFile, dnsServers, userAgent, discovery } = settings;
    const workerData: StreamSettings = {
      ...{ allowNetworks, portMap, extraCaFile, dnsServers, userAgent },
      ...discovery.certstream,
      url: String(discovery.certstream.url),
    };
    const stream = new Thread<Stream>(siblingModule(import.meta.url, './certstream/stream-thread'), {
      workerData,
    });
    const carrier = new Carrier(run, stream);
    while (!signal.aborted)
      if (!(await carrier.turn())) await sleep(GATHER_MS, null, { signal }).catch(() => null);
    // Only one more batch, so that stopping is quick.
    await carrier.turn();
    await stream.stop();
    run.count('dropped', carrier.waiting);
  },
};

export default certstream;
