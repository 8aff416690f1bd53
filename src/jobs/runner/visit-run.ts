import { setMaxListeners } from 'node:events';
import type { CommitPath } from '../../core/commit.ts';
import { fileName } from '../../core/files.ts';
import type { Finding } from '../../core/finding.ts';
import type { ScanLedger } from '../../core/scan-ledger.ts';
import type { FactOwner } from '../../datasources/tables/domains-processed.ts';
import { factsRow } from '../../datasources/tables/facts-row.ts';
import { untilAborted } from '../../model/abort.ts';
import { type Attempt, attemptOf, NotDone, Postponement, ScanFailure } from '../../model/outcome.ts';
import { scannersFor, withNeeds } from '../../model/scan.ts';
import type { WorkRequest } from '../../model/work.ts';
import type { Scanner, Visit } from '../scanner.ts';
import type { Services } from '../services.ts';
import { unfinishedOf, type Work } from './schedule.ts';
import type { Claim, WorkQueue } from './work-queue.ts';

export interface VisitParts {
  scanners: readonly Scanner[];
  services: Services;
  queue: WorkQueue;
  commits: CommitPath;
  ledger: ScanLedger;
}

/** Claims that ended without a release before the work is set aside. */
const MAX_CLAIMS = 5;

const STOPPED = new Error('The scanner was stopped');

/** One claim, from start to release: runs the wanted scanners together, and keeps their requesters told. */
export class VisitRun {
  readonly #parts: VisitParts;
  readonly #claim: Claim;
  readonly #ended = new AbortController();
  readonly #shared = new Map<unknown, unknown>();
  readonly #running = new Map<string, AbortController>();
  readonly #ends = new Map<string, Promise<unknown>>();
  readonly #attempts = new Map<string, Attempt>();
  readonly #requests = new Map<string, WorkRequest>();
  readonly #resumeTimes = new Map<string, Date>();
  #holdsLease = true;

  constructor(parts: VisitParts, claim: Claim) {
    this.#parts = parts;
    this.#claim = claim;
    setMaxListeners(0, this.#ended.signal);
  }

  /** Rejects only if the store fails. The lease then runs out, and the work is claimed again. */
  async run(): Promise<void> {
    const { queue } = this.#parts;
    const { work } = this.#claim;
    for (const request of work.requests) this.#requests.set(request.scanId, request);
    const heartbeat = setInterval(() => this.#inBackground(this.#beat()), queue.leaseMs / 3);
    try {
      for (const scanner of this.#wanted(work)) {
        // With one browser, a scanner's deadline must not run while it waits for another.
        const before = scanner.lane === 'browser' ? [...this.#ends.values()] : [];
        this.#ends.set(scanner.name, this.#attempt(scanner, before));
      }
      await Promise.all([...this.#ends.values(), this.#report('RUNNING')]);
      if (!this.#holdsLease) return;
      // Requests that came in through another process since the last heartbeat can still be served.
      const [rows = []] = await queue.read([this.#claim.target.id]);
      this.#follow(rows.find(({ lane }) => lane === this.#claim.lane)?.work ?? work);
      const served = new Set(this.#requests.keys());
      await this.#report('QUEUED');
      await queue.release(this.#claim, { attempts: this.#attempts, served, resumeTimes: this.#resumeTimes });
    } finally {
      clearInterval(heartbeat);
      this.stop();
      this.#ended.abort(STOPPED);
    }
  }

  /** Ends the scanners that are still running. They store nothing, and stay due. */
  stop(): void {
    for (const controller of this.#running.values()) controller.abort(STOPPED);
  }

  /** Takes in a change to the work row: new requests join, and scanners that nobody wants stop. */
  notice(work: Work): void {
    if (work.lease?.owner !== this.#claim.owner) return;
    if (this.#follow(work) && this.#running.size > 0) this.#inBackground(this.#report('RUNNING'));
  }

  #follow(work: Work): boolean {
    const joining = work.requests.filter(
      (request) => !this.#requests.has(request.scanId) && this.#serves(request),
    );
    const staying = work.requests.filter((request) => this.#requests.has(request.scanId));
    this.#requests.clear();
    for (const request of [...staying, ...joining]) this.#requests.set(request.scanId, request);

    const wanted: string[] = this.#wanted(work).map(({ name }) => name);
    for (const [name, controller] of this.#running) if (!wanted.includes(name)) controller.abort(STOPPED);
    return joining.length > 0;
  }

  /** A request shares this visit if it asks for nothing else, and came before all of that had finished. */
  #serves({ scanners, requestedAt }: WorkRequest): boolean {
    const isRunning = (name: string): boolean => this.#running.get(name)?.signal.aborted === false;
    const finishedAt = (name: string): Date | undefined => this.#attempts.get(name)?.finishedAt;
    return (
      scanners.every((name) => isRunning(name) || finishedAt(name)) &&
      scanners.some((name) => (finishedAt(name) ?? Infinity) > requestedAt)
    );
  }

  #wanted(work: Work): Scanner[] {
    const { target, lane, claimedAt } = this.#claim;
    const due = this.#parts.queue.schedule.dueScanners(target.id, lane, work, claimedAt.getTime());
    const requested = work.requests.flatMap((request) => request.scanners);
    const scanners = scannersFor(this.#parts.scanners, target.id);
    // A scanner that carries on has had its needs met, and waits for its time.
    const resumeAt = (name: string): Date | undefined => unfinishedOf(this.#claim.work, name)?.resumeAt;
    const isFresh = (name: string): boolean => resumeAt(name) === undefined;
    // Scheduled work brings along only cheap needs. A costly one keeps to its floor, and its stored facts serve.
    const scheduled = withNeeds(scanners, due.filter(isFresh)).filter(
      ({ name, floorHours }) => due.includes(name) || floorHours <= 1,
    );
    const wanted = new Set([...scheduled, ...withNeeds(scanners, requested.filter(isFresh))]);
    const isWanted = (scanner: Scanner): boolean => {
      const at = resumeAt(scanner.name);
      return at ? at <= claimedAt && [...due, ...requested].includes(scanner.name) : wanted.has(scanner);
    };
    return scanners.filter((scanner) => scanner.lane === lane && isWanted(scanner));
  }

  async #attempt(scanner: Scanner, before: Promise<unknown>[]): Promise<void> {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    this.#running.set(scanner.name, controller);
    try {
      await Promise.allSettled(before);
      const started = performance.now();
      const result = controller.signal.aborted ? null : await this.#look(scanner, controller);
      if (result === null) return;
      if (result instanceof NotDone)
        this.#resumeTimes.set(scanner.name, new Date(this.#parts.services.clock.now() + result.waitMs));
      else this.#attempts.set(scanner.name, await this.#commit(scanner, result, started));
    } finally {
      this.#running.delete(scanner.name);
      controller.abort(STOPPED);
    }
    await this.#report('RUNNING');
  }

  /** Null when the scanner was stopped. */
  async #look(
    scanner: Scanner,
    controller: AbortController,
  ): Promise<Finding<FactOwner> | ScanFailure | NotDone | null> {
    if ((this.#claim.work.attempts ?? 0) > MAX_CLAIMS) {
      return new ScanFailure(
        'repeated-crash',
        `The process ended during this work ${MAX_CLAIMS} times running.`,
      );
    }
    const { signal } = controller;
    const overdue = (): void =>
      controller.abort(
        new ScanFailure('timeout', `The scanner did not finish in ${scanner.timeoutSeconds} s.`),
      );
    const deadline = setTimeout(overdue, scanner.timeoutSeconds * 1000);
    try {
      const unavailable = scanner.unavailable?.(this.#parts.services);
      return unavailable ?? (await untilAborted(scanner.run(this.#visit(signal, scanner)), signal));
    } catch (error) {
      if (signal.reason === STOPPED) return null;
      return error instanceof ScanFailure || error instanceof NotDone
        ? error
        : this.#ownFault(scanner, error);
    } finally {
      clearTimeout(deadline);
    }
  }

  async #commit(
    scanner: Scanner,
    result: Finding<FactOwner> | ScanFailure,
    started: number,
  ): Promise<Attempt> {
    const { commits, services } = this.#parts;
    if (result instanceof Postponement && !this.#isRequested(scanner)) {
      return { ...attemptOf(scanner.name, result, new Date(services.clock.now())), isPostponed: true };
    }
    const attempt = await commits.commit(this.#claim, scanner, result).catch((error: unknown) => {
      // A finding that can never be stored must not be retried as if the store were away.
      if (!(error instanceof TypeError)) throw error;
      return commits.commit(this.#claim, scanner, this.#ownFault(scanner, error));
    });
    const { outcome, reasonCode } = attempt;
    services.meters.noteScan(scanner.name, outcome, (performance.now() - started) / 1000);
    const isWatched = this.#claim.work.refresh_hours !== null || this.#requests.size > 0;
    services.log[isWatched ? 'info' : 'debug'](
      { domain: this.#claim.target.domain.name, scanner: scanner.name, outcome, reasonCode },
      'scanned',
    );
    return attempt;
  }

  #ownFault({ name }: Scanner, err: unknown): ScanFailure {
    this.#parts.services.log.error(
      { err, domain: this.#claim.target.domain.name, scanner: name },
      'a scanner crashed',
    );
    return new ScanFailure('internal-error', 'The scanner crashed. The server log has the details.');
  }

  /** Shared loads belong to no one scanner. */
  #visit(signal: AbortSignal, scanner: Scanner | null): Visit {
    const shared = <T>(load: (visit: Visit) => T): T => {
      if (!this.#shared.has(load)) this.#shared.set(load, load(this.#visit(this.#ended.signal, null)));
      return this.#shared.get(load) as T;
    };
    const { services } = this.#parts;
    const { target, startedAt } = this.#claim;
    const stored: Visit['stored'] = async (columns) => {
      await Promise.allSettled(scanner?.needs.flatMap((name) => this.#ends.get(name) ?? []) ?? []);
      const { table, key } = factsRow(target);
      return (await services.store.getMany(table, [key], columns))[0] ?? null;
    };
    return {
      ...services,
      ...{ domain: target.domain, page: target.page, targetId: target.id, signal, shared, stored },
      startedAt,
      isRequested: () => this.#isRequested(scanner),
      note: unfinishedOf(this.#claim.work, scanner?.name ?? '')?.note ?? null,
      keepNote: (note) => this.#keepNote(scanner, note),
      fileName: (file) => fileName(target, scanner?.name ?? 'shared', startedAt, file),
    };
  }

  async #keepNote(scanner: Scanner | null, note: string): Promise<void> {
    if (scanner === null) throw new Error('A shared load keeps no note');
    if (await this.#parts.queue.keepNote(this.#claim, scanner.name, note)) return;
    this.#loseLease();
    throw STOPPED;
  }

  #isRequested(scanner: Scanner | null): boolean {
    return this.#requests
      .values()
      .some(({ scanners }) => scanner === null || scanners.includes(scanner.name));
  }

  async #report(unfinished: 'QUEUED' | 'RUNNING'): Promise<void> {
    const { ledger } = this.#parts;
    const requests = this.#holdsLease ? [...this.#requests.values()] : [];
    // Work that spans visits is running between them too.
    const isQueued = (name: string): boolean =>
      unfinished === 'QUEUED' && !this.#resumeTimes.has(name) && !unfinishedOf(this.#claim.work, name);
    const report = async ({ scanId, scanners }: WorkRequest): Promise<void> => {
      for (const [state, names] of Map.groupBy(scanners, (name) => (isQueued(name) ? 'QUEUED' : 'RUNNING')))
        await ledger.report(scanId, names, this.#attempts, state);
    };
    await Promise.all(requests.map(report));
  }

  async #beat(): Promise<void> {
    const work = await this.#parts.queue.renew(this.#claim);
    if (work) this.notice(work);
    else this.#loseLease();
  }

  #loseLease(): void {
    this.#holdsLease = false;
    this.stop();
  }

  #inBackground(task: Promise<void>): void {
    const domain = this.#claim.target.domain.name;
    task.catch((err: unknown) =>
      this.#parts.services.log.warn({ err, domain }, 'could not update a running visit'),
    );
  }
}
