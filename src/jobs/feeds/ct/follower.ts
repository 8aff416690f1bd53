import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LogEntry } from '../../../analysis/ct/entries.ts';
import type { CtLog } from '../../../analysis/ct/log-list.ts';
import { MINUTE_MS, SECOND_MS } from '../../../model/clock.ts';
import type { HostSighting } from '../../../model/discovery.ts';
import { messageOf } from '../../../model/errors.ts';
import { handOver, noteSkipped } from '../../background/hand-over.ts';
import type { JobRun } from '../../background/job.ts';
import type { Cursors } from './cursors.ts';
import { LogClient, Setback, TILE_WIDTH } from './log-client.ts';

const MAX_BACKOFF_MS = 10 * MINUTE_MS;
/** Sound logs do these now and then, so they are errors only when they go on. */
const ROUTINE = ['rate-limited', 'empty-pages', 'tree-shrank'];
const LASTING_SETBACKS = 4;

export function backoffMs(failures: number): number {
  return Math.min(MAX_BACKOFF_MS, SECOND_MS * 2 ** (failures - 1));
}

/** Reads one log from its cursor on, whatever the others do. */
export class Follower {
  readonly log: CtLog;
  /** Never rejects. */
  readonly ended: Promise<void>;
  hasEnded = false;
  readonly #run: JobRun;
  readonly #cursors: Cursors;
  readonly #client: LogClient;
  readonly #stopped = new AbortController();
  readonly #startedAt: number;
  #readUpTo: number | null = null;
  #failures = 0;
  /** The longest page so far, which is taken for the log's cap. */
  #pageSize = 1;
  #parallel = 1;
  #unfinishedTile: number | null = null;

  constructor(run: JobRun, cursors: Cursors, log: CtLog) {
    this.log = log;
    this.#run = run;
    this.#cursors = cursors;
    this.#client = new LogClient(run, log, this.#stopped.signal);
    this.#startedAt = run.clock.now();
    setMaxListeners(0, this.#stopped.signal);
    this.ended = this.#follow().finally(() => (this.hasEnded = true));
  }

  /** The time up to which the log has been read. */
  get readUpTo(): number {
    return this.#readUpTo ?? this.#startedAt;
  }

  stop(): Promise<void> {
    this.#stopped.abort();
    return this.ended;
  }

  async #follow(): Promise<void> {
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      let restMs = this.#run.settings.ct.pollSeconds * SECOND_MS;
      try {
        await this.#catchUp();
        this.#recover();
        if (this.log.isClosed) return;
      } catch (error) {
        if (signal.aborted || this.#run.signal.aborted) return;
        restMs = this.#noteSetback(error);
        // A closed log is shut down in the end. It is tried again with each new list.
        if (this.log.isClosed && this.#failures >= LASTING_SETBACKS) return;
      }
      await sleep(restMs, null, { signal }).catch(() => undefined);
    }
  }

  async #catchUp(): Promise<void> {
    const { clock, settings } = this.#run;
    const askedAt = clock.now();
    const size = await this.#client.treeSize();
    let next = this.#cursors.of(this.log.id);
    if (next === null) {
      next = Math.max(0, size - settings.ct.backfill);
      await this.#cursors.save(this.log.id, next);
      this.#run.report(`${this.log.name}: begun at entry ${next}.`);
    }
    if (size < next)
      throw new Setback('tree-shrank', `Its tree has ${size} entries, after ${next} were read.`);
    const end = this.#endOf(size);
    while (next < end) next = await this.#readRound(next, end);
    if (next === size) this.#readUpTo = askedAt;
  }

  /** A busy log soon fills its last tile, so that is read in part only if it was the last at the look before too. */
  #endOf(size: number): number {
    const tileStart = size - (size % TILE_WIDTH);
    const waits = this.#client.isTiled && !this.log.isClosed && this.#unfinishedTile !== tileStart;
    this.#unfinishedTile = tileStart;
    return waits ? tileStart : size;
  }

  /** Asks for several pages at once, keeps what follows on from `first` without a gap, and gives the new cursor. */
  async #readRound(first: number, end: number): Promise<number> {
    const stride = this.#client.isTiled ? TILE_WIDTH : this.#pageSize;
    const starts = Array.from({ length: this.#parallel }, (_, index) =>
      index === 0 ? first : first - (first % stride) + index * stride,
    ).filter((start) => start < end);
    const pages = await Promise.allSettled(starts.map((start) => this.#client.entries(start, end)));
    const entries: LogEntry[] = [];
    for (const [index, page] of pages.entries()) {
      const overlap = first + entries.length - (starts[index] ?? end);
      if (page.status === 'rejected' || overlap < 0) break;
      entries.push(...page.value.slice(overlap));
      this.#pageSize = Math.max(this.#pageSize, page.value.length);
    }
    if (entries.length > 0) await this.#take(entries, first + entries.length);
    const faults = pages.flatMap((page): unknown[] => (page.status === 'rejected' ? [page.reason] : []));
    if (faults.length > 0) throw faults.sort((a, b) => waitOf(b) - waitOf(a))[0];
    this.#parallel = Math.min(this.#parallel + 1, this.#run.settings.ct.parallelRequests);
    return first + entries.length;
  }

  async #take(entries: LogEntry[], next: number): Promise<void> {
    const run = this.#run;
    const now = run.clock.now();
    const sightings = new Map<string, HostSighting>();
    let newest = this.#readUpTo;
    for (const { names, loggedAt } of entries) {
      if (loggedAt === null) continue;
      const seenAt = new Date(Math.min(now, loggedAt));
      newest = Math.max(newest ?? 0, seenAt.getTime());
      for (const host of names) if (!sightings.has(host)) sightings.set(host, { host, seenAt });
    }
    // Before the hand-over, so that a wait for room shows as lag.
    this.#readUpTo ??= newest;
    noteSkipped(run, await handOver(run, 'ct-log', [...sightings.values()], this.#stopped.signal));
    run.count('entries', entries.length);
    for (const { kind } of entries) run.count(kind);
    await this.#cursors.save(this.log.id, next);
    this.#readUpTo = newest;
    this.#recover();
  }

  #recover(): void {
    if (this.#failures >= LASTING_SETBACKS) this.#run.report(`${this.log.name}: is being read again.`);
    this.#failures = 0;
  }

  /** Gives the time to rest. */
  #noteSetback(error: unknown): number {
    const kind = error instanceof Setback ? error.kind : 'failed-requests';
    const message = `${this.log.name}: ${messageOf(error)}`;
    this.#failures++;
    this.#parallel = 1;
    this.#run.count(kind);
    if (!ROUTINE.includes(kind) || this.#failures >= LASTING_SETBACKS) this.#run.noteError(message);
    if (this.#failures === (kind === 'unsupported' ? 1 : LASTING_SETBACKS)) this.#run.report(message);
    return Math.max(waitOf(error), backoffMs(this.#failures));
  }
}

function waitOf(error: unknown): number {
  return error instanceof Setback ? error.waitMs : 0;
}
