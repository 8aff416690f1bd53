import type { Finding } from '../../core/finding.ts';
import { untilAborted } from '../../model/abort.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { ActiveCheck, PassiveCheck } from '../../model/recon.ts';
import type { Visit } from '../scanner.ts';
import { tolerate } from '../site/fetch-file.ts';
import { type Conclusion, NotRun } from './conclusion.ts';
import { reconFacts } from './facts.ts';
import { checkRobots, checkSitemap, checkSitemapVsRobots } from './file-checks.ts';
import { reviewProofs } from './licence.ts';
import {
  checkCookies,
  checkMetaTags,
  checkMethods,
  checkResources,
  checkSecurityHeaders,
  checkServer,
  checkWaf,
} from './page-checks.ts';
import { checkPaths } from './path-check.ts';
import { checkPorts } from './port-check.ts';
import { checkCertificate, checkDns } from './record-checks.ts';
import { checkRegistration } from './registration-check.ts';
import { checkResponse } from './response-check.ts';
import { checkSubdomains } from './subdomain-check.ts';

type Check = (visit: Visit) => Promise<Conclusion>;

// These stay within the scanner's deadline. The first includes the wait for the scanners that it needs.
const PASSIVE_SECONDS = 250;
const PROOF_SECONDS = 30;
const ACTIVE_SECONDS = 60;

const PASSIVE: Record<PassiveCheck, Check> = {
  RESPONSE: checkResponse,
  CERTIFICATE: checkCertificate,
  SECURITY_HEADERS: checkSecurityHeaders,
  COOKIES: checkCookies,
  METHODS: checkMethods,
  DNS: checkDns,
  WHOIS: checkRegistration,
  SUBDOMAINS: checkSubdomains,
  ROBOTS: checkRobots,
  SITEMAP: checkSitemap,
  SITEMAP_VS_ROBOTS: checkSitemapVsRobots,
  META_TAGS: checkMetaTags,
  EXTERNAL_RESOURCES: checkResources,
  SERVER: checkServer,
  WAF: checkWaf,
};
const ACTIVE: Record<ActiveCheck, Check> = { PORTS: checkPorts, PATHS: checkPaths };

function within<T>(
  visit: Visit,
  seconds: number,
  part: (visit: Visit) => Promise<T>,
): Promise<T | ScanFailure> {
  return tolerate(visit, performance.now() + seconds * 1000, (own) => untilAborted(part(own), own.signal));
}

async function runAll<Name extends string>(
  visit: Visit,
  seconds: number,
  checks: Record<Name, Check>,
): Promise<Record<Name, Conclusion>> {
  const runs = Object.entries<Check>(checks).map(
    async ([name, check]) => [name, await within(visit, seconds, check)] as const,
  );
  return Object.fromEntries(await Promise.all(runs)) as Record<Name, Conclusion>;
}

/** Runs the checks, each failing alone. The scanner's outcome is public, so only the passive ones decide it. */
export async function inspect(visit: Visit): Promise<Finding<'recon'>> {
  const passive = await runAll(visit, PASSIVE_SECONDS, PASSIVE);
  const isBlind = Object.values(passive).every((one) => one instanceof ScanFailure || one instanceof NotRun);
  if (isBlind && passive.RESPONSE instanceof ScanFailure) throw passive.RESPONSE;

  // Last, so that a firewall that takes offence cannot colour the public results.
  const licence = await within(visit, PROOF_SECONDS, reviewProofs);
  const { objection, lapses } = licence instanceof ScanFailure ? { objection: licence, lapses: [] } : licence;
  const active = objection
    ? { PORTS: objection, PATHS: objection }
    : await runAll(visit, ACTIVE_SECONDS, ACTIVE);

  const conclusions = { ...passive, ...active };
  const at = new Date(visit.clock.now());
  return {
    facts: reconFacts(conclusions, at, null),
    carryOver: (previous) => reconFacts(conclusions, at, previous),
    rows: () => lapses,
  };
}
