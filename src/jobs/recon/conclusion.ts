import type { Verdict } from '../../analysis/recon/verdict.ts';
import { firstDistinct, tidy } from '../../analysis/tidy.ts';
import type { Facts } from '../../core/finding.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { FindingCode } from '../../model/recon-findings.ts';
import { notRun, type ReconCheckName, type StoredCheck } from '../../model/recon.ts';

const MAX_EVIDENCE = 10;
const MAX_DETAILS = 25;
const MAX_LINE_LENGTH = 300;

export type Columns = Omit<Facts<'recon'>, 'recon_checks' | 'recon_active_checks'>;

/** A check that is turned off or does not apply, and why. */
export class NotRun {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** A verdict, with the values of the columns that the check fills. */
export type Judged = Verdict & { columns?: Partial<Columns> };

/** A failure is a check that could not tell. */
export type Conclusion = Judged | ScanFailure | NotRun;

function lines(texts: string[], max: number): string[] {
  return firstDistinct(
    texts.values().map((text) => tidy(text, MAX_LINE_LENGTH)),
    max,
  );
}

/** What could not be judged this time is kept from the `earlier` look. */
export function toStored(
  name: ReconCheckName,
  conclusion: Conclusion,
  at: Date,
  earlier: StoredCheck | undefined,
): StoredCheck {
  if (conclusion instanceof NotRun) return notRun(name, conclusion.reason);
  const unknown = ({ code, message }: ScanFailure): StoredCheck => ({
    name,
    state: 'UNKNOWN',
    reasonCode: code,
    reason: tidy(message, MAX_LINE_LENGTH),
    concludedAt: earlier?.concludedAt ?? null,
    details: earlier?.details ?? [],
    findings: earlier?.findings ?? [],
  });
  if (conclusion instanceof ScanFailure) return unknown(conclusion);

  const { found, unjudged = [], doubt } = conclusion;
  const details = lines(conclusion.details ?? [], MAX_DETAILS);
  const findings = (Object.entries(found) as [FindingCode, string[]][])
    .filter(([, evidence]) => evidence.length > 0)
    .map(([code, evidence]) => ({ code, evidence: lines(evidence, MAX_EVIDENCE), seenAt: at }));
  findings.push(
    ...(earlier?.findings ?? []).filter(({ code }) => unjudged.includes(code) && !found[code]?.length),
  );
  if (doubt) return { ...unknown(doubt), details, findings };
  const state = findings.length > 0 ? 'FLAGGED' : 'PASSED';
  return { name, state, reasonCode: null, reason: null, concludedAt: at, details, findings };
}
