import { certificateDetails, certificateSummary } from '../../analysis/certificate-details.ts';
import { certificateProblems, coversHost } from '../../analysis/certificate-problems.ts';
import type { Facts } from '../../core/finding.ts';
import { hostOf } from '../../datasources/net/dialer.ts';
import { untilAborted, withDeadline } from '../../model/abort.ts';
import { SECOND_MS } from '../../model/clock.ts';
import { changed } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { token } from '../../model/search.ts';
import { handshake, type Handshake } from '../fetching/handshake.ts';
import type { Journey } from '../fetching/page-fetcher.ts';
import { problemOf, type Reach, reach } from '../fetching/reach.ts';
import type { Scanner, Visit } from '../scanner.ts';

// Slow redirects must not cost us a certificate that is already in hand.
const REACH_WAIT_SECONDS = 75;
const REMEMBERED_CERTIFICATES = 8;

type Shown = Omit<Facts<'tls'>, 'ssl_earlier_fingerprints'>;

const NO_CERTIFICATE: Shown = {
  ssl_host: null,
  ssl_issuer: null,
  ssl_issuer_org: null,
  ssl_org: null,
  ssl_names: [],
  ssl_valid_from: null,
  ssl_expires_at: null,
  ssl_protocol: null,
  ssl_cipher: null,
  ssl_fingerprint: null,
  ssl_problems: [],
  certificate_info: null,
  http_version: null,
};

/** Null when HTTP could not tell how the site stands. */
async function reachIfKnown(visit: Visit): Promise<Reach | null> {
  const overdue = (): Error => new ScanFailure('timeout', 'The home page is slow.');
  try {
    return await withDeadline(visit.signal, REACH_WAIT_SECONDS * SECOND_MS, overdue, (signal) =>
      untilAborted(visit.shared(reach), signal),
    );
  } catch (error) {
    visit.signal.throwIfAborted();
    if (error instanceof ScanFailure) return null;
    throw error;
  }
}

/** The URLs on a journey that gave an answer. */
function answered({ hops, page }: Journey): URL[] {
  return [...hops, ...(page ? [page] : [])].map(({ url }) => new URL(url));
}

/**
 * The last of our hosts on the way from the typed name. Reach's best journey will not do: it prefers
 * a sound certificate, and so would look away from one that has just expired.
 */
function landingHost(hosts: string[], journeys: Journey[]): string | undefined {
  const asTyped = hosts.flatMap((host) => [`http://${host}/`, `https://${host}/`]);
  const inOrder = journeys.toSorted((a, b) => asTyped.indexOf(a.url) - asTyped.indexOf(b.url));
  const journey =
    inOrder.find((one) => problemOf(one) === null) ?? inOrder.find(({ hops }) => hops.length > 0);
  const locations = journey?.hops.map(({ location }) => location) ?? [];
  const way = journey ? [journey.url, ...locations] : [];
  return way.map((url) => hostOf(new URL(url))).findLast((host) => hosts.includes(host));
}

function isAbsent({ code }: ScanFailure): boolean {
  return code === 'dns-no-such-domain' || code === 'dns-no-address';
}

/** The handshake to report; null for a site that has no HTTPS. Throws when neither is certain. */
function choose(results: Map<string, Handshake | ScanFailure>, found: Reach | null): Handshake | null {
  const journeys = found?.journeys ?? [];
  const secureHosts = journeys
    .flatMap(answered)
    .flatMap((url) => (url.protocol === 'https:' && url.port === '' ? hostOf(url) : []));
  const isClosed = (host: string, failure: ScanFailure): boolean =>
    isAbsent(failure) || (failure.code === 'connection-refused' && !secureHosts.includes(host));

  const landing = landingHost([...results.keys()], journeys) ?? '';
  const atLanding = results.get(landing);
  if (atLanding && !(atLanding instanceof ScanFailure)) return atLanding;
  // The other host's certificate is no stand-in for one that we merely failed to read.
  if (atLanding && (!isClosed(landing, atLanding) || found?.status === 'DOWN')) throw atLanding;

  const handshakes: Handshake[] = [];
  const failures: ScanFailure[] = [];
  let doubt: ScanFailure | undefined;
  for (const [host, result] of results) {
    if (!(result instanceof ScanFailure)) handshakes.push(result);
    else if (isClosed(host, result)) failures.push(result);
    else doubt ??= result;
  }
  const best = handshakes.find(coversHost) ?? handshakes[0];
  if (best) return best;
  if (doubt) throw doubt;
  const refusal = failures.find((failure) => !isAbsent(failure));
  if (refusal && found && found.status !== 'DOWN') return null;
  throw refusal ?? failures[0] ?? new RangeError('No host was tried');
}

function factsOf({ dialer, clock }: Visit, shown: Handshake): Shown {
  const details = certificateDetails(shown.chain[0]);
  const problems = certificateProblems(shown, dialer.authorities, clock.now());
  return {
    ssl_host: shown.host,
    ssl_issuer: details.issuer,
    ssl_issuer_org: details.issuerOrganisation,
    ssl_org: details.organisation,
    ssl_names: details.names,
    ssl_valid_from: details.validFrom,
    ssl_expires_at: details.expiresAt,
    ssl_protocol: shown.protocol,
    ssl_cipher: shown.cipher,
    ssl_fingerprint: details.fingerprint,
    ssl_problems: problems,
    certificate_info: certificateSummary(details, problems),
    http_version: shown.httpVersion,
  };
}

const tls: Scanner<'tls'> = {
  name: 'tls',
  description: "Reads the site's certificate, valid or not: issuer, names, dates, protocol and problems.",
  lane: 'light',
  needs: [],
  floorHours: 1,
  untrackedHours: 720,
  timeoutSeconds: 90,

  async run(visit) {
    const hosts = [visit.domain.name, `www.${visit.domain.name}`];
    // Beside the requests and not after them, whose Retry-After would close the site to us on every visit.
    const [results, found] = await Promise.all([
      Promise.all(hosts.map(async (host) => [host, await handshake(visit, host)] as const)),
      reachIfKnown(visit),
    ]);
    const chosen = choose(new Map(results), found);
    const facts = chosen ? factsOf(visit, chosen) : NO_CERTIFICATE;
    return {
      facts: { ...facts, ssl_earlier_fingerprints: [] },
      carryOver({ ssl_fingerprint, ssl_earlier_fingerprints }) {
        const earlier = new Set([ssl_fingerprint ?? [], ssl_earlier_fingerprints].flat());
        earlier.delete(facts.ssl_fingerprint ?? '');
        return { ...facts, ssl_earlier_fingerprints: [...earlier].slice(0, REMEMBERED_CERTIFICATES) };
      },
    };
  },

  changes(previous, current) {
    const [had, has] = [previous.ssl_fingerprint !== null, current.ssl_fingerprint !== null];
    // Servers that take turns may each hold their own certificate.
    const isNew = !previous.ssl_earlier_fingerprints.includes(current.ssl_fingerprint ?? '');
    const isComparable = had && has && isNew && previous.ssl_host === current.ssl_host;
    const expiry = ({ ssl_expires_at }: Facts<'tls'>): string | null => ssl_expires_at?.toISOString() ?? null;
    const authority = (facts: Facts<'tls'>): string | null => facts.ssl_issuer_org ?? facts.ssl_issuer;
    const problems = ({ ssl_problems }: Facts<'tls'>): string | null => ssl_problems.join() || null;
    return [
      ...changed('https', had, has),
      // Not the fingerprint or the intermediate: a site's servers may each hold their own.
      ...(isComparable ? changed('certificate-expiry', expiry(previous), expiry(current)) : []),
      ...(isComparable ? changed('certificate-issuer', authority(previous), authority(current)) : []),
      ...(has ? changed('certificate-problems', problems(previous), problems(current)) : []),
    ];
  },

  searchValues(facts) {
    const { ssl_fingerprint, ssl_problems, ssl_issuer, ssl_issuer_org, ssl_protocol, http_version } = facts;
    const known = (kind: string, values: (string | null)[]): string[] => [
      token('known', kind),
      ...values.flatMap((value) => (value === null ? [] : token(kind, value))),
    ];
    if (ssl_fingerprint === null)
      return { tls_tokens: known('https', ['false']), certificate_expires_at: null };
    return {
      certificate_expires_at: facts.ssl_expires_at,
      tls_tokens: [
        ...known('https', ['true']),
        ...known('certificate-problem', ssl_problems),
        ...known('certificate-issuer', [ssl_issuer_org ?? ssl_issuer]),
        ...known('tls-protocol', [ssl_protocol]),
        ...known('http-version', [http_version]),
      ],
    };
  },
};

export default tls;
