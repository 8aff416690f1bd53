import type { ScannerInfo } from '../../model/scan.ts';
import type { LastRun } from '../../model/work.ts';
import type { Work } from './schedule.ts';

const NEVER = 0;

/** An untracked domain only repeats what it has run, so each scanner starts as a run that is to be retried now. */
export function withFirstVisit(work: Work, scanners: readonly ScannerInfo[], now: number): Work | null {
  const runs = scanners
    .filter(({ lane, untrackedHours }) => lane === 'light' && untrackedHours !== null)
    .filter(({ name }) => !work.runs.some((run) => run.scanner === name))
    .map(({ name }): LastRun => ({
      scanner: name,
      at: new Date(NEVER),
      failures: 0,
      retryAt: new Date(now),
    }));
  return runs.length === 0 ? null : { ...work, runs: [...work.runs, ...runs] };
}

export function awaitsFirstVisit({ runs, lease }: Pick<Work, 'runs' | 'lease'>): boolean {
  return lease === null && runs.length > 0 && runs.every(({ at }) => at.getTime() === NEVER);
}
