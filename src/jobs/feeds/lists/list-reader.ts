import { FIRST_ADMIN } from '../../../core/accounts.ts';
import { retryAfterMs } from '../../../datasources/net/pacer.ts';
import { DAY_MS } from '../../../model/clock.ts';
import { ScanFailure } from '../../../model/outcome.ts';
import { handOver } from '../../background/hand-over.ts';
import type { JobRun } from '../../background/job.ts';
import { type ListFile, ListFault, openList, tooLarge } from './list-file.ts';
import { dateOf, type ListSource } from './sources.ts';

const TIMEOUT_SECONDS = 600;
const MAX_CATCH_UP_DAYS = 60;
/** A source that fails so often in one run is left until the next. */
const MAX_FAILED_REQUESTS = 3;
const CAPPED = "Today's new names are used up (BLUEFROG_DISCOVERY_DAILY_CAP). The list waits for tomorrow.";

/** What the cursor holds for one source. */
interface Progress {
  /** Every day before this one has been read or given up. */
  from: number;
  /** The later days that need no more asking: true, or the size limit that they were over. */
  settled: Record<number, true | number>;
  /** How many lines of each unfinished day's text have been taken. */
  begun: Record<number, { digest: string; lines: number }>;
  lastDigest?: string;
  heldUntil?: number;
}

/** Brings one source up to date. */
export class ListReader {
  readonly #run: JobRun;
  readonly #source: ListSource;
  readonly #progress: Progress;
  /** A day's list is out after the day ends. One without a date is today's. */
  readonly #newest: number;
  /** The oldest day that is still waited for. */
  readonly #oldestAwaited: number;

  constructor(run: JobRun, source: ListSource) {
    this.#run = run;
    this.#source = source;
    const today = Math.floor(run.clock.now() / DAY_MS);
    this.#newest = source.isDated ? today - 1 : today;
    this.#oldestAwaited = source.isDated ? today - run.settings.newDomains.days : today;
    const saved = run.cursor[source.id];
    this.#progress = saved
      ? (JSON.parse(saved) as Progress)
      : { from: this.#oldestAwaited, settled: {}, begun: {} };
  }

  /** Since the oldest day that is still to be read came due. */
  get lagMs(): number {
    const oldest = this.#openDays().at(-1);
    return oldest === undefined
      ? 0
      : this.#run.clock.now() - (oldest + Number(this.#source.isDated)) * DAY_MS;
  }

  async catchUp(): Promise<void> {
    const { clock } = this.#run;
    await this.#save();
    let failures = 0;
    for (const day of this.#openDays()) {
      if (failures === MAX_FAILED_REQUESTS || clock.now() < (this.#progress.heldUntil ?? 0)) break;
      try {
        if ((await this.#isCapped()) || !(await this.#take(day, await this.#download(day))))
          return this.#run.noteError(`${this.#source.name}, ${dateOf(day)}: ${CAPPED}`);
      } catch (error) {
        if (!(error instanceof ListFault)) throw error;
        this.#noteFault(day, error);
        failures += Number(error.kind === 'failed-requests');
      }
      await this.#save();
    }
  }

  /** Newest first, so that old days that fail cannot hold up new ones. */
  #openDays(): number[] {
    const { from, settled } = this.#progress;
    const { maxMegabytes } = this.#run.settings.newDomains;
    return Array.from({ length: this.#newest - from + 1 }, (_, index) => this.#newest - index).filter(
      (day) => settled[day] !== true && (settled[day] ?? 0) < maxMegabytes,
    );
  }

  async #isCapped(): Promise<boolean> {
    const { core, settings } = this.#run;
    const { admittedToday } = await core.discovery.status(FIRST_ADMIN);
    return admittedToday >= (settings.discovery.dailyCap || Infinity);
  }

  async #download(day: number): Promise<ListFile> {
    const { serviceClient, settings, signal } = this.#run;
    const { maxMegabytes } = settings.newDomains;
    const request = {
      signal,
      timeoutSeconds: TIMEOUT_SECONDS,
      maxBytes: maxMegabytes * 2 ** 20,
      isTrusted: true,
    };
    const { status, headers, body } = await serviceClient
      .fetch(this.#source.urlOf(day), request)
      .catch((error: unknown) => {
        if (!(error instanceof ScanFailure)) throw error;
        throw error.code === 'too-large'
          ? tooLarge(maxMegabytes)
          : new ListFault('failed-requests', error.message);
      });
    if (status === 200) {
      const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
      return openList(bytes, { mustBeZip: this.#source.mustBeZip, maxMegabytes, signal });
    }
    const answered = `It answers with HTTP ${status}.`;
    if (status === 429) throw new ListFault('rate-limited', answered, retryAfterMs(headers['retry-after']));
    throw new ListFault([204, 404, 410].includes(status) ? 'not-out-yet' : 'failed-requests', answered);
  }

  /** False when the daily cap stopped it. What it took of the last lines is a repeat next time. */
  async #take(day: number, file: ListFile): Promise<boolean> {
    const [run, progress, { digest }] = [this.#run, this.#progress, file];
    if (!this.#source.isDated && digest === progress.lastDigest) {
      progress.settled[day] = true;
      run.count('unchanged');
      return true;
    }
    const taken = progress.begun[day]?.digest === digest ? progress.begun[day].lines : 0;
    let lines = 0;
    for await (const batch of file.lines()) {
      const fresh = batch.slice(Math.max(0, taken - lines));
      lines += batch.length;
      if (fresh.length === 0) continue;
      const sightings = fresh.flatMap((host) => (host === null ? [] : [{ host }]));
      if ((await handOver(run, 'new-domains', sightings, run.signal)) > 0) return false;
      if (fresh.length > sightings.length) run.count('lines-without-name', fresh.length - sightings.length);
      progress.begun[day] = { digest, lines };
      await this.#save();
    }
    delete progress.begun[day];
    progress.settled[day] = true;
    progress.lastDigest = digest;
    run.count('lists');
    run.report(`${this.#source.name}, ${dateOf(day)}: read ${lines} lines.`);
    return true;
  }

  #noteFault(day: number, { kind, message, waitMs }: ListFault): void {
    const [run, progress] = [this.#run, this.#progress];
    // Only the source's own answer shows that an old day is gone.
    const isGone = day < this.#oldestAwaited && kind !== 'failed-requests' && kind !== 'rate-limited';
    if (kind === 'too-large') progress.settled[day] = run.settings.newDomains.maxMegabytes;
    else if (isGone) progress.settled[day] = true;
    if (waitMs > 0) progress.heldUntil = run.clock.now() + waitMs;
    if (isGone) run.count('days-missed');
    if (!isGone || kind !== 'not-out-yet') run.count(kind);
    const outcome = progress.settled[day] ? 'It is skipped.' : 'It will be asked for again.';
    const line = `${this.#source.name}, ${dateOf(day)}: ${message} ${outcome}`;
    run.report(line);
    const isMerelyEarly = this.#source.isDated && day === this.#newest && kind === 'not-out-yet';
    if (!isMerelyEarly) run.noteError(line);
  }

  /** Forgets the days that are over with, so that the cursor stays small. */
  async #save(): Promise<void> {
    const progress = this.#progress;
    const { isDated, id } = this.#source;
    for (; progress.from < this.#oldestAwaited; progress.from++) {
      if (isDated && !progress.settled[progress.from]) {
        if (progress.from > this.#newest - MAX_CATCH_UP_DAYS) break;
        this.#run.count('days-missed');
      }
      delete progress.settled[progress.from];
      delete progress.begun[progress.from];
    }
    await this.#run.save({ [id]: JSON.stringify(progress) });
  }
}
