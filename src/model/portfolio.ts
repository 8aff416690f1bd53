import type { TrackedDomain } from './account.ts';
import type { SiteStatus } from './findings.ts';
import type { Suggestion } from './lighthouse.ts';
import type { TagProblem } from './tags.ts';

/** Worst first. */
export const SITE_PROBLEMS = [
  'DOWN',
  'REGISTRATION_LAPSED',
  'CERTIFICATE_INVALID',
  'CERTIFICATE_EXPIRING',
  'REGISTRATION_EXPIRING',
  'NO_HTTPS',
  'TAG_PROBLEMS',
  'SCORE_DROPPED',
  'SCORE_LOW',
  'BLOCKED',
  'STALE',
  'UNCHECKED',
] as const;
export type SiteProblem = (typeof SITE_PROBLEMS)[number];

export const PORTFOLIO_ORDERS = [
  'WORST_FIRST',
  'NAME',
  'SCORE',
  'SCORE_CHANGE',
  'CERTIFICATE_EXPIRY',
  'REGISTRATION_EXPIRY',
] as const;
export type PortfolioOrder = (typeof PORTFOLIO_ORDERS)[number];

export interface PortfolioFilter {
  group?: string | null;
  text?: string | null;
  status?: SiteStatus[] | null;
  problems?: SiteProblem[] | null;
  hasProblems?: boolean | null;
  isPaused?: boolean | null;
}

export interface Score {
  value: number;
  change: number | null;
}

export type Scores = Record<'performance' | 'accessibility' | 'bestPractices' | 'seo', Score | null>;

export function eachScore(scoreOf: (category: Suggestion['category']) => Score | null): Scores {
  return {
    performance: scoreOf('PERFORMANCE'),
    accessibility: scoreOf('ACCESSIBILITY'),
    bestPractices: scoreOf('BEST_PRACTICES'),
    seo: scoreOf('SEO'),
  };
}

/** How one tracked site stands. Null is "not known". */
export interface SiteSummary extends Pick<TrackedDomain, 'name' | 'group' | 'refreshHours' | 'isPaused'> {
  problems: SiteProblem[];
  status: SiteStatus | null;
  statusReason: string | null;
  statusCheckedAt: Date | null;
  mobile: Scores;
  desktop: Scores;
  scoresCheckedAt: Date | null;
  certificateDaysLeft: number | null;
  certificateCheckedAt: Date | null;
  registrationDaysLeft: number | null;
  registrationCheckedAt: Date | null;
  tagProblems: TagProblem[] | null;
  tagsCheckedAt: Date | null;
}
