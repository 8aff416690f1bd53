import type { ReasonCode } from './reasons.ts';

export const OUTCOMES = ['OK', 'FAILED', 'BLOCKED', 'SKIPPED'] as const;
export type Outcome = (typeof OUTCOMES)[number];

const OUTCOME_OF: Partial<Record<ReasonCode, Outcome>> = {
  'address-refused': 'BLOCKED',
  'rate-limited': 'BLOCKED',
  'bot-challenge': 'BLOCKED',
  'access-denied': 'BLOCKED',
  'browser-missing': 'SKIPPED',
  'not-configured': 'SKIPPED',
  'data-file': 'SKIPPED',
  'not-published': 'SKIPPED',
  'service-refused': 'BLOCKED',
};

/** Why a look-up told us nothing. A scanner that throws one leaves its last good values alone. */
export class ScanFailure extends Error {
  readonly code: ReasonCode;
  /** How long the other side asked us to stay away. */
  readonly retryAfterMs: number | null;

  constructor(code: ReasonCode, message: string, retryAfterMs: number | null = null) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }

  get outcome(): Outcome {
    return OUTCOME_OF[this.code] ?? 'FAILED';
  }
}

/** Our own pacing has no turn for a while. A scheduled scan is put off by that long, and leaves no check. */
export class Postponement extends ScanFailure {
  constructor(message: string, waitMs: number) {
    super('rate-limited', message, waitMs);
  }
}

/** A scanner's "come back later". It leaves no check and frees the lease, and a requested step stays open. */
export class NotDone extends Error {
  readonly waitMs: number;

  constructor(waitMs: number) {
    super('The scanner is not done');
    this.waitMs = waitMs;
  }
}

/** How one scanner's attempt on one domain ended. */
export interface Attempt {
  scanner: string;
  outcome: Outcome;
  reasonCode: string | null;
  reason: string | null;
  finishedAt: Date;
  retryAfterMs: number | null;
  /** It never began, so does not count as a failure. */
  isPostponed?: boolean;
}

const MAX_REASON_LENGTH = 1000;

export function attemptOf(scanner: string, failure: ScanFailure | null, finishedAt: Date): Attempt {
  return {
    scanner,
    outcome: failure?.outcome ?? 'OK',
    reasonCode: failure?.code ?? null,
    reason: failure?.message.slice(0, MAX_REASON_LENGTH) ?? null,
    finishedAt,
    retryAfterMs: failure?.retryAfterMs ?? null,
  };
}

/** Where one scanner stands on one domain. */
export interface Check {
  domain: string;
  scanner: string;
  outcome: Outcome | null;
  reasonCode: string | null;
  reason: string | null;
  checkedAt: Date | null;
  succeededAt: Date | null;
}
