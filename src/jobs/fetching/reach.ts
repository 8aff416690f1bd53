import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { retryAfterMs } from '../../datasources/net/pacer.ts';
import type { DomainName } from '../../model/domain-name.ts';
import type { SiteStatus } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { ReasonCode } from '../../model/reasons.ts';
import { isSuccess } from '../../model/reply.ts';
import type { Visit } from '../scanner.ts';
import { type Journey, type Page, PageFetcher, sharedFetcher } from './page-fetcher.ts';

/** What a domain's four home page URLs came to. */
export interface Reach {
  status: SiteStatus;
  journeys: Journey[];
  /** The journey that the status rests on. */
  best: Journey;
  /** Why the best journey did not end in a page that we can read. */
  problem: ScanFailure | null;
}

const SECOND_LOOK_DELAY_MS = 2000;

/** Failures that say nothing about the site. */
const INCONCLUSIVE: ReasonCode[] = [
  'own-network',
  'dns-timeout',
  'dns-unreachable',
  'address-refused',
  'rate-limited',
  'analysis-limit',
];

/** In order of preference. */
export function variationsOf({ name }: DomainName): { label: string; url: string }[] {
  return [
    { label: 'HttpsNoWWW', url: `https://${name}/` },
    { label: 'HttpsWWW', url: `https://www.${name}/` },
    { label: 'HttpNoWWW', url: `http://${name}/` },
    { label: 'HttpWWW', url: `http://www.${name}/` },
  ];
}

/** Why a journey gave no readable page; null when it did. */
export function problemOf({ page, failure }: Journey): ScanFailure | null {
  if (page === null) return failure;
  const { url, status, challenge, headers } = page;
  if (challenge)
    return new ScanFailure('bot-challenge', `${url} answers with a bot challenge (${challenge}).`);
  if (isSuccess(page)) return null;
  const answered = `${url} answers with HTTP ${status}.`;
  if (status === 429) return new ScanFailure('rate-limited', answered, retryAfterMs(headers['retry-after']));
  return new ScanFailure([401, 403, 451].includes(status) ? 'access-denied' : 'http-error', answered);
}

/** Lower is better. A journey that tells nothing outranks one that failed, so that doubt is never stored as "down". */
function rank(journey: Journey, problem: ScanFailure | null): number {
  if (problem === null) return (journey.page?.certificateError ? 2 : 0) + (journey.page?.truncated ? 1 : 0);
  if (problem.code === 'bot-challenge') return 4;
  if (problem.code === 'access-denied') return 5;
  // Our own pause after the site's 503 adds no doubt to that answer.
  if (journey.page?.status === 503) return 6;
  if (INCONCLUSIVE.includes(problem.code) && problem.code !== 'address-refused') return 7;
  if (journey.page) return 8;
  // A host that is not public is no doubt against another host's error page: visitors cannot reach it either.
  if (problem.code === 'address-refused') return 9;
  if (journey.hops.length > 0) return 10;
  return problem.code.startsWith('dns-no-') ? 12 : 11;
}

async function look(visit: Visit, fetcher: PageFetcher): Promise<Reach> {
  const urls = variationsOf(visit.domain).map(({ url }) => url);
  const journeys = await fetcher.followAll(urls, { signal: visit.signal });
  const { best, problem } = journeys
    .map((journey) => ({ best: journey, problem: problemOf(journey) }))
    .reduce((a, b) => (rank(b.best, b.problem) < rank(a.best, a.problem) ? b : a));
  const isUp = problem === null || problem.code === 'access-denied';
  return {
    status: isUp ? 'UP' : problem.code === 'bot-challenge' ? 'BLOCKED' : 'DOWN',
    journeys,
    best,
    problem,
  };
}

/** Why a site that seems down may not be: our own resolver or network is failing now. */
async function ownFault(visit: Visit, { problem, journeys }: Reach): Promise<ScanFailure | null> {
  const { breaker, dns, domain, signal } = visit;
  if (problem === null || INCONCLUSIVE.includes(problem.code)) return null;
  try {
    // A resolver that is cut off fails for every name, even one that cannot exist.
    if (problem.code === 'dns-failure') await dns.query(`${randomUUID()}.${domain.tld}`, 'A', signal);
  } catch (error) {
    if (error instanceof ScanFailure) return error;
    throw error;
  }
  const wasAnswered = journeys.some(({ page, hops }) => page !== null || hops.length > 0);
  if (wasAnswered || !(await breaker.blamesOwnNetwork(domain.name))) return null;
  const doubt =
    'Most sites that were recently up cannot be reached either, so our own network may be at fault.';
  return new ScanFailure('own-network', `${problem.message} ${doubt}`);
}

/** Use through `visit.shared(reach)`. Throws a ScanFailure when it cannot tell how the site stands. */
export async function reach(visit: Visit): Promise<Reach> {
  const { breaker, domain, signal } = visit;
  let result = await look(visit, visit.shared(sharedFetcher));

  const isFirm = ({ problem, best }: Reach): boolean =>
    ['address-refused', 'rate-limited'].includes(problem?.code ?? '') ||
    best.page?.headers['retry-after'] !== undefined;
  let doubt: ScanFailure | null = null;
  if (result.status === 'DOWN' && !isFirm(result)) {
    // One bad moment does not make a site down. Fresh look-ups and connections give it a fair second chance.
    // Our own side is tried between the looks too, as an outage may end just after the second.
    [doubt] = await Promise.all([ownFault(visit, result), sleep(SECOND_LOOK_DELAY_MS, null, { signal })]);
    result = await look(visit, new PageFetcher(visit));
  }

  const { status, problem, best } = result;
  if (status !== 'DOWN' || problem === null) {
    breaker.noteUp(domain.name, best.page?.url ?? best.url);
    return result;
  }
  if (INCONCLUSIVE.includes(problem.code)) throw problem;
  // An error page at the second look is the site's own word.
  doubt = (best.page ? null : doubt) ?? (await ownFault(visit, result));
  if (doubt) throw doubt;
  breaker.noteDown(domain.name);
  return result;
}

/** The home page, for scanners that need it. Throws FAILED when the site is down, and BLOCKED when it keeps us out. */
export async function homePage(visit: Visit): Promise<Page> {
  const { status, best, problem } = await visit.shared(reach);
  if (problem === null && best.page) return best.page;
  throw status === 'DOWN' || !problem
    ? new ScanFailure('site-down', `The site is down: ${problem?.message}`)
    : problem;
}
