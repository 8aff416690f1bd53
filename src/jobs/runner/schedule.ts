import { crc32 } from 'node:zlib';
import type { Unrevised } from '../../datasources/store/rows.ts';
import type { domainWork } from '../../datasources/tables/work.ts';
import { HOUR_MS, MINUTE_MS } from '../../model/clock.ts';
import type { Attempt } from '../../model/outcome.ts';
import { type Lane, type ScannerInfo, scannersFor } from '../../model/scan.ts';
import { isPageId } from '../../model/target.ts';
import type { Hint, LastRun, Unfinished } from '../../model/work.ts';

export type Work = Unrevised<typeof domainWork>;

export const NO_WORK: Work = {
  refresh_hours: null,
  sponsor: null,
  runs: [],
  requests: [],
  lease: null,
  claimed_at: null,
  started_at: null,
  attempts: null,
  unfinished: [],
};

// Early and never late, so that data is no older than its watchers asked for.
const MAX_EARLY_SHARE = 0.05;
const TRACKED_RETRIES_MS = [5 * MINUTE_MS, 15 * MINUTE_MS, 45 * MINUTE_MS];
const UNTRACKED_RETRIES_MS = [HOUR_MS];

/** A fraction from 0 to 1 that is fixed for a domain, so that its scanners stay together. */
function spreadOf(domain: string): number {
  return crc32(domain) / 2 ** 32;
}

export function isLeased(work: Work, now: number): boolean {
  return work.lease !== null && work.lease.until.getTime() > now;
}

export function unfinishedOf(work: Work, name: string): Unfinished | undefined {
  return work.unfinished.find(({ scanner }) => scanner === name);
}

function resumeTime(work: Work, name: string): number {
  return unfinishedOf(work, name)?.resumeAt.getTime() ?? 0;
}

/** Tells when scanners are due. It is computed and not stored, so a changed setting applies to all. */
export class Schedule {
  readonly scanners: readonly ScannerInfo[];

  constructor(scanners: readonly ScannerInfo[]) {
    this.scanners = scanners;
  }

  /** Epoch milliseconds for each scheduled scanner of the lane; 0 for one that has yet to run. */
  dueTimes(domain: string, lane: Lane, work: Work): Map<string, number> {
    const times = new Map<string, number>();
    for (const scanner of scannersFor(this.scanners, domain)) {
      const trackedHours = scanner.isOnRequest ? null : work.refresh_hours;
      const hours = trackedHours ?? (isPageId(domain) ? null : scanner.untrackedHours);
      if (scanner.lane !== lane || hours === null) continue;
      const run = work.runs.find((candidate) => candidate.scanner === scanner.name);
      if (run) {
        const interval =
          Math.max(hours, scanner.floorHours) * HOUR_MS * (1 - MAX_EARLY_SHARE * spreadOf(domain));
        times.set(scanner.name, run.retryAt?.getTime() ?? run.at.getTime() + Math.round(interval));
      } else if (work.refresh_hours !== null || (scanner.startsUntracked && work.runs.length > 0)) {
        times.set(scanner.name, 0);
      }
    }
    return times;
  }

  dueScanners(domain: string, lane: Lane, work: Work, now: number): string[] {
    return [...this.dueTimes(domain, lane, work)].flatMap(([name, time]) => (time <= now ? [name] : []));
  }

  /** When a request or the schedule next has a scanner to run; Infinity for never. */
  readyTime(domain: string, lane: Lane, work: Work): number {
    const requested = work.requests.flatMap(({ scanners }) => scanners.map((name) => resumeTime(work, name)));
    const scheduled = [...this.dueTimes(domain, lane, work)].map(([name, time]) =>
      Math.max(time, resumeTime(work, name)),
    );
    return Math.min(...requested, ...scheduled);
  }

  /** Forgets the unfinished work that is neither requested nor due, as after a cancellation. */
  withoutAbandoned(domain: string, lane: Lane, work: Work, now: number): Work {
    if (work.unfinished.length === 0) return work;
    const wanted = [
      ...this.dueScanners(domain, lane, work, now),
      ...work.requests.flatMap(({ scanners }) => scanners),
    ];
    return { ...work, unfinished: work.unfinished.filter(({ scanner }) => wanted.includes(scanner)) };
  }

  /** When someone should next look at the row; null for never. */
  nextHint(domain: string, lane: Lane, work: Work, now: number): Hint | null {
    const request = work.requests.at(-1);
    const dueAt = Math.max(now, work.lease?.until.getTime() ?? this.readyTime(domain, lane, work));
    if (dueAt === Infinity) return null;
    const priority = request ? 'requested' : work.refresh_hours === null ? 'untracked' : 'tracked';
    return { domain, lane, priority, dueAt: new Date(dueAt), sponsor: request?.userId ?? work.sponsor };
  }

  /** The record of a run that began `at`, with its retry if it earned one. */
  runAfter(work: Work, attempt: Attempt, at: Date): LastRun {
    const { scanner, outcome, retryAfterMs, finishedAt } = attempt;
    if (outcome === 'OK' && retryAfterMs === null) return { scanner, at, failures: 0, retryAt: null };

    const failures = work.runs.find((run) => run.scanner === scanner)?.failures ?? 0;
    if (attempt.isPostponed)
      return {
        scanner,
        at,
        failures,
        retryAt: new Date(finishedAt.getTime() + Math.ceil(retryAfterMs ?? 0)),
      };
    const retries = work.refresh_hours === null ? UNTRACKED_RETRIES_MS : TRACKED_RETRIES_MS;
    // A refusal is retried only when it told us when to come back.
    const backoff = outcome === 'BLOCKED' && retryAfterMs === null ? undefined : retries[failures];
    const jittered = backoff === undefined ? null : backoff * (1 + 0.2 * Math.random());
    // No interval is under an hour, so only a longer Retry-After can outlast the usual one.
    const mustWait = retryAfterMs !== null && retryAfterMs > HOUR_MS * (1 - MAX_EARLY_SHARE);
    const delay = jittered !== null || mustWait ? Math.max(jittered ?? 0, retryAfterMs ?? 0) : null;
    return {
      scanner,
      at,
      failures: failures + 1,
      retryAt: delay === null ? null : new Date(finishedAt.getTime() + Math.round(delay)),
    };
  }
}
