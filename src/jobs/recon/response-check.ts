import { bare, when } from '../../analysis/recon/verdict.ts';
import type { ReasonCode } from '../../model/reasons.ts';
import type { FindingCode } from '../../model/recon-findings.ts';
import type { Journey } from '../fetching/page-fetcher.ts';
import { problemOf, reach } from '../fetching/reach.ts';
import type { Visit } from '../scanner.ts';
import type { Conclusion } from './conclusion.ts';

const MAX_HOPS = 3;
const ROUTING: FindingCode[] = [
  'host-not-served',
  'http-not-redirected',
  'https-downgraded',
  'redirect-chain-long',
];

/** Failures that may be ours, or may pass in a moment. */
const DOUBTFUL: ReasonCode[] = [
  'own-network',
  'dns-timeout',
  'dns-unreachable',
  'dns-failure',
  'address-refused',
  'rate-limited',
  'analysis-limit',
  'bot-challenge',
  'connection-timeout',
  'http-timeout',
];

function told(journey: Journey): string {
  const way = [journey.url, ...journey.hops.map(({ location }) => bare(location))].join(' > ');
  return `${way}: ${journey.page?.status ?? journey.failure?.code}`;
}

function works(journey: Journey): boolean {
  return (problemOf(journey)?.code ?? 'access-denied') === 'access-denied';
}

export async function checkResponse(visit: Visit): Promise<Conclusion> {
  const { status, journeys: all, problem } = await visit.shared(reach);
  if (status === 'BLOCKED' && problem) return problem;
  const details = all.map(told);
  if (status === 'DOWN' && problem) {
    // An outage does not mend what was wrong before it.
    return { found: { 'site-down': [problem.message] }, details, unjudged: ROUTING };
  }

  // Nobody expects a www in front of a subdomain.
  const journeys = all.filter(
    ({ url }) => visit.domain.parent === null || new URL(url).host === visit.domain.name,
  );
  const failure = journeys.map(problemOf).find((one) => one && DOUBTFUL.includes(one.code));
  const working = journeys.filter(works);
  const hosts = Map.groupBy(journeys, ({ url }) => new URL(url).host);
  return {
    found: {
      'host-not-served': [...hosts].flatMap(([host, own]) =>
        when(!failure && !own.some(works), `${host}: ${own.map(problemOf)[0]?.message}`),
      ),
      'http-not-redirected': working
        .filter(({ url, page }) => url.startsWith('http:') && page?.url.startsWith('http:'))
        .map(told),
      'https-downgraded': journeys
        .filter(({ hops }) =>
          hops.some(({ url, location }) => url.startsWith('https:') && location.startsWith('http:')),
        )
        .map(told),
      'redirect-chain-long': working.filter(({ hops }) => hops.length > MAX_HOPS).map(told),
    },
    details,
    ...(failure && { unjudged: ROUTING, doubt: failure }),
  };
}
