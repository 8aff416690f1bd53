import type { ScanFailure } from '../../model/outcome.ts';
import type { FindingCode } from '../../model/recon-findings.ts';

/** The evidence for each finding. One with no evidence was not found. */
export type Found = Partial<Record<FindingCode, string[]>>;

/** What one check concluded. */
export interface Verdict {
  found: Found;
  /** What it saw, good or bad. */
  details?: string[];
  /** The findings that it could not judge, which stay as they were. */
  unjudged?: FindingCode[];
  /** Why it could judge only a part. */
  doubt?: ScanFailure;
}

export function when(isSo: boolean, evidence: string): string[] {
  return isSo ? [evidence] : [];
}

/** Queries are left out, since they may hold session ids. */
export function bare(url: string): string {
  return url.split(/[?;#]/, 1)[0] ?? '';
}

export function dayOf(date: Date): string {
  return date.toISOString().slice(0, 10);
}
