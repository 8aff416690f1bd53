import type { CheckStateFragment, Outcome, ScanProgressFragment } from '../generated/operations.ts';
import { ago, DAY_MS } from '../ui/format.ts';
import type { Tone } from '../ui/values.tsx';

export type Step = ScanProgressFragment['steps'][number];

export interface Standing {
  label: string;
  tone: Tone;
  /** Null when all is well. */
  reason: string | null;
}

const OVERDUE_MS = 3_600_000;
const UNSCHEDULED_STALE_MS = 30 * DAY_MS;

const OUTCOMES: Record<Outcome, Omit<Standing, 'reason'>> = {
  OK: { label: 'Done', tone: 'good' },
  FAILED: { label: 'Failed', tone: 'bad' },
  BLOCKED: { label: 'Blocked', tone: 'blocked' },
  SKIPPED: { label: 'Skipped', tone: 'plain' },
};

export function standingOfStep({ state, outcome, reason }: Step): Standing {
  if (state === 'QUEUED') return { label: 'Queued', tone: 'info', reason: 'It waits for its turn.' };
  if (state === 'RUNNING') return { label: 'Running', tone: 'busy', reason: 'It is looking now.' };
  return outcome ? { ...OUTCOMES[outcome], reason } : { label: 'Cancelled', tone: 'plain', reason };
}

/** `step` is this scanner's part in a requested scan. */
export function standingOf(check: CheckStateFragment, step?: Step, now = Date.now()): Standing {
  const { outcome, reason, succeededAt, nextDueAt } = check;
  if (step?.state === 'QUEUED' || step?.state === 'RUNNING') return standingOfStep(step);
  if (outcome === null) {
    if (nextDueAt === null)
      return { label: 'Never run', tone: 'hollow', reason: 'It is not scheduled. Scan to run it.' };
    const wait =
      Date.parse(nextDueAt) > now + 60_000 ? `is due ${ago(nextDueAt, now)}` : 'waits for its turn';
    return { label: 'Queued', tone: 'info', reason: `Its first run ${wait}.` };
  }
  if (outcome !== 'OK') {
    const kept = succeededAt ? ` The values shown were found ${ago(succeededAt, now)}.` : '';
    return { ...OUTCOMES[outcome], reason: `${reason ?? ''}${kept}` };
  }
  if (nextDueAt && now - Date.parse(nextDueAt) > OVERDUE_MS)
    return {
      label: 'Stale',
      tone: 'warn',
      reason: `It was due again ${ago(nextDueAt, now)}, and still waits.`,
    };
  if (!nextDueAt && succeededAt && now - Date.parse(succeededAt) > UNSCHEDULED_STALE_MS)
    return {
      label: 'Stale',
      tone: 'warn',
      reason: `It last ran ${ago(succeededAt, now)}, and is not scheduled.`,
    };
  return { label: 'Fresh', tone: 'good', reason: null };
}
