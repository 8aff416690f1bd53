import { type Facts, rowWrite, type RowWrite } from '../../core/finding.ts';
import { DOMAIN_STATUS, domains, domainVariations } from '../../datasources/tables/discovery.ts';
import { type DomainName, tryParseDomainName } from '../../model/domain-name.ts';
import { changed, type Variation } from '../../model/findings.ts';
import { token } from '../../model/search.ts';
import type { Journey, Page } from '../fetching/page-fetcher.ts';
import { problemOf, type Reach, reach, variationsOf } from '../fetching/reach.ts';
import { type StatusFacts, spanRows, statusFacts } from '../probe/status.ts';
import type { Scanner } from '../scanner.ts';

const MAX_KEPT_HEADERS = 50;
const MAX_KEPT_HEADER_LENGTH = 1000;
// eslint-disable-next-line no-control-regex -- these bytes are what we look for
const CONTROL_BYTE = /[\x00-\x08\x0a-\x1f\x7f]/;

type PageFacts = Omit<Facts<'probe'>, keyof StatusFacts>;

function toVariation(journey: Journey): Variation {
  const { url, hops, page } = journey;
  const problem = problemOf(journey);
  return {
    url,
    success: problem === null,
    statusCode: page?.status ?? null,
    finalUrl: page?.url ?? null,
    redirectCount: page || hops.length > 0 ? hops.length : null,
    hops,
    ipAddress: page?.ipAddress ?? null,
    reasonCode: problem?.code ?? null,
    reason: problem?.message ?? null,
  };
}

function warningsOf({ headers, setCookies, hasMendedHead, truncated, certificateError }: Page): string[] {
  const malformed = Object.entries({ ...headers, 'set-cookie': setCookies.join() })
    .filter(([, value]) => CONTROL_BYTE.test(value ?? ''))
    .slice(0, MAX_KEPT_HEADERS);
  return [
    ...malformed.map(
      ([name]) => `The ${name.slice(0, 100)} header holds a control byte, which strict clients refuse.`,
    ),
    ...(hasMendedHead ? ['A header is malformed or repeated, which strict clients refuse.'] : []),
    ...(truncated ? [`The home page is truncated. ${truncated.message}`] : []),
    ...(certificateError ? [`The certificate does not verify (${certificateError}).`] : []),
  ];
}

/** The other domain that a page is on. A subdomain of our own, such as a language's, is not another. */
function otherDomain(domain: DomainName, page: Page): string | null {
  const landing = tryParseDomainName(page.url);
  if (landing === null || landing.name === domain.name || landing.parent === domain.name) return null;
  return landing.name;
}

function factsOf(domain: DomainName, { status, journeys, best: { page }, problem }: Reach): PageFacts {
  return {
    status: status !== 'DOWN',
    site_status: status,
    status_reason_code: problem?.code ?? null,
    status_reason: problem?.message ?? null,
    is_parked: page && problem === null ? page.isParked : null,
    final_url: page?.url ?? null,
    redirects_to: page && otherDomain(domain, page),
    response_time_ms: page?.firstByteMs ?? null,
    probe_warnings: page ? warningsOf(page) : [],
    variations: journeys.map(toVariation),
  };
}

// Queries are left out: sites put session ids in them, which would make every look a change.
function gistOf(variation: Variation | undefined): string {
  const { success, statusCode, finalUrl, redirectCount } = variation ?? {};
  return JSON.stringify([success, statusCode, finalUrl?.split(/[?;]/)[0], redirectCount]);
}

function keptHeaders(page: Page | null | undefined): Record<string, string> {
  const entries = Object.entries(page?.headers ?? {}).slice(0, MAX_KEPT_HEADERS);
  return Object.fromEntries(
    entries.map(([name, value = '']) => [name.slice(0, 100), value.slice(0, MAX_KEPT_HEADER_LENGTH)]),
  );
}

function rowsOf(
  domain: DomainName,
  found: Reach,
  facts: PageFacts,
  previous: Facts<'probe'> | null,
  at: Date,
): RowWrite[] {
  const labels = variationsOf(domain).map(({ label }) => label);
  const history = facts.variations.flatMap((variation, index) => {
    if (previous && gistOf(previous.variations[index]) === gistOf(variation)) return [];
    return rowWrite(
      domainVariations,
      { domain: domain.name, variation: labels[index] ?? '', attempted_at: at },
      {
        success: variation.success,
        status_code: variation.statusCode,
        final_url: variation.finalUrl,
        redirect_count: variation.redirectCount,
        ip_address: variation.ipAddress,
        response_headers: keptHeaders(found.journeys[index]?.page),
      },
    );
  });
  const successes = Object.fromEntries(
    labels.map((label, index) => [label, facts.variations[index]?.success]),
  );
  const summary = {
    status: facts.status ? DOMAIN_STATUS.visited : DOMAIN_STATUS.unreachable,
    last_attempted: at,
    variation_success_json: JSON.stringify(successes),
  };
  return [...history, rowWrite(domains, { domain: domain.name }, summary)];
}

const probe: Scanner<'probe'> = {
  name: 'probe',
  description:
    'Asks for the home page over http and https, with and without www: up, down, blocked or parked.',
  lane: 'light',
  needs: [],
  floorHours: 1,
  untrackedHours: 720,
  timeoutSeconds: 120,

  async run(visit) {
    const found = await visit.shared(reach);
    const facts = factsOf(visit.domain, found);
    const refreshHours = (await visit.stored(['refresh_hours']))?.refresh_hours ?? null;
    const look = { status: found.status, at: new Date(visit.clock.now()), refreshHours };
    return {
      facts: { ...facts, ...statusFacts(look, null) },
      carryOver: (previous) => ({ ...facts, ...statusFacts(look, previous) }),
      rows: (previous, at) => [
        ...rowsOf(visit.domain, found, facts, previous, at),
        ...spanRows(visit.domain.name, look, previous),
      ],
    };
  },

  changes(previous, current) {
    // A bot challenge hides the status, so the comparison reaches back past it.
    const [before, after] = [previous, current].map(({ site_status, clear_status }) =>
      site_status === 'BLOCKED' ? clear_status : site_status,
    );
    const sawBothPages = previous.is_parked !== null && current.is_parked !== null;
    return [
      ...(before && after ? changed('status', before, after) : []),
      ...(sawBothPages ? changed('parked', previous.is_parked, current.is_parked) : []),
      ...(sawBothPages ? changed('redirects-to', previous.redirects_to, current.redirects_to) : []),
    ];
  },

  searchValues: ({ site_status, is_parked, final_url, redirects_to }, foundAt) => ({
    last_checked_at: foundAt,
    probe_tokens: [
      ...(site_status ? [token('known', 'status'), token('status', site_status)] : []),
      ...(is_parked === null ? [] : [token('known', 'parked'), token('parked', String(is_parked))]),
      ...(final_url ? [token('known', 'redirects'), token('redirects', String(redirects_to !== null))] : []),
    ],
  }),
};

export default probe;
