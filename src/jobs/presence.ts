import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Store } from '../datasources/store/store.ts';
import { backgroundJobs } from '../datasources/tables/background-jobs.ts';
import { ALL_PROCESSES, processes } from '../datasources/tables/processes.ts';
import { untilAborted } from '../model/abort.ts';
import type { JobInfo } from '../model/background-job.ts';
import type { Versions } from '../model/clock.ts';
import type { Services } from './services.ts';

interface Parts extends Pick<Services, 'settings' | 'clock' | 'log' | 'meters'> {
  store: Store;
  versions: Versions;
  jobs: readonly JobInfo[];
}

const BEATS_PER_LEASE = 3;
const ANSWER_MS = 4000;

/** Tells the other processes that this one runs. Since that is a write, it also shows whether the store takes any. */
export class Presence {
  readonly #parts: Parts;
  readonly #key = { ...ALL_PROCESSES, id: randomUUID() };
  #startedAt: Date | null = null;
  #timer: NodeJS.Timeout | undefined;
  #beating: Promise<void> | null = null;
  #isWritable = true;
  #isStopping = false;
  #feedLags: [{ feed: string }, number][] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
    const help = 'How far a feed is behind its source, whichever process runs it.';
    parts.meters.addGauge('bluefrog_feed_lag_seconds', help, ['feed'], () => this.#feedLags);
  }

  start(): void {
    const { clock, settings, log } = this.#parts;
    this.#startedAt = new Date(clock.now());
    const beat = (): void =>
      void this.#beat().catch((err: unknown) => log.warn({ err }, 'could not write to the store'));
    this.#timer = setInterval(beat, (settings.leaseSeconds * 1000) / BEATS_PER_LEASE);
    beat();
  }

  /** Why requests should go elsewhere, or null. */
  async unreadiness(): Promise<string | null> {
    if (this.#isStopping) return 'The process is stopping.';
    const signal = AbortSignal.timeout(ANSWER_MS);
    let problem = 'The store does not answer.';
    try {
      await untilAborted(this.#parts.store.ping(), signal);
      problem = 'The store takes no writes.';
      if (!this.#isWritable) await untilAborted(this.#beat(), signal);
      return null;
    } catch (err) {
      this.#parts.log.warn({ err }, 'not ready');
      return problem;
    }
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    clearInterval(this.#timer);
    if (this.#startedAt === null) return;
    const { store, versions } = this.#parts;
    const leave = async (): Promise<void> => {
      await this.#beating;
      await store.delete(processes, this.#key, versions.next());
    };
    // Failing that, the row expires.
    await untilAborted(leave(), AbortSignal.timeout(ANSWER_MS)).catch(() => undefined);
  }

  #beat(): Promise<void> {
    return (this.#beating ??= this.#write()
      .then(() => this.#readFeedLags())
      .finally(() => (this.#beating = null)));
  }

  async #write(): Promise<void> {
    const { store, settings, clock, versions, meters } = this.#parts;
    const { roles, concurrency, leaseSeconds } = settings;
    const totals = [...meters.totals];
    const row = {
      host: `${hostname()}:${process.pid}`,
      roles,
      started_at: this.#startedAt,
      seen_at: new Date(clock.now()),
      slots: { light: roles.includes('light') ? concurrency : 0, browser: roles.includes('browser') ? 1 : 0 },
      runs: Object.fromEntries(totals.map(([scanner, { runs }]) => [scanner, runs])),
      seconds: Object.fromEntries(totals.map(([scanner, { seconds }]) => [scanner, seconds])),
    };
    // Until it lands: a write that hangs is as bad as one that fails.
    this.#isWritable = false;
    await store.patch(processes, this.#key, row, { version: versions.next(), ttlSeconds: leaseSeconds });
    this.#isWritable = true;
  }

  async #readFeedLags(): Promise<void> {
    const { store, jobs } = this.#parts;
    const feeds = jobs.filter(({ kind }) => kind === 'FEED').map(({ name }) => ({ name }));
    const rows = await store.getMany(backgroundJobs, feeds, ['lag_ms']);
    this.#feedLags = feeds.flatMap(({ name }, index) => {
      const lagMs = rows[index]?.lag_ms ?? null;
      return lagMs === null ? [] : [[{ feed: name }, lagMs / 1000]];
    });
  }
}
