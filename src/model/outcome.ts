import type { ReasonCode } from './reasons.ts';

export const OUTCOMES = ['OK', 'FAILED', 'BLOCKED', 'SKIPPED'] as const;
export type Outcome = (typeof OUTCOMES)[number];

const OUTCOME_OF: Partial<Record<ReasonCode, Outcome>> = {
  'address-refused': 'BLOCKED',
  'rate-limited': 'BLOCKED',
  'bot-challenge': 'BLOCKED',
  'access-denied': 'BLOCKED',
  'browser-missing': 'SKIPPED',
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

/** How one scanner's attempt on one domain ended. */
export interface Attempt {
  scanner: string;
  outcome: Outcome;
  reasonCode: string | null;
  reason: string | null;
  finishedAt: Date;
  retryAfterMs: number | null;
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
