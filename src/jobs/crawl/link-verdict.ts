import type { LinkVerdict } from '../../model/crawl.ts';
import type { ReasonCode } from '../../model/reasons.ts';
import type { Journey } from '../fetching/page-fetcher.ts';
import { problemOf } from '../fetching/reach.ts';

// Anything else may be a passing fault, or the way that the site treats robots.
const BROKEN_STATUSES = [404, 410, 500];
const BROKEN_REASONS: ReasonCode[] = ['dns-no-such-domain', 'dns-no-address', 'redirect-loop'];

export function verdictOf(journey: Journey): LinkVerdict {
  const { page } = journey;
  const problem = problemOf(journey);
  if (problem === null) return { state: 'WORKS' };
  const isBroken = page
    ? !page.challenge && BROKEN_STATUSES.includes(page.status)
    : BROKEN_REASONS.includes(problem.code);
  return {
    state: isBroken ? 'BROKEN' : 'UNKNOWN',
    statusCode: page?.status ?? null,
    reason: problem.message,
  };
}
