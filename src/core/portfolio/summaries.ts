import type { Store } from '../../datasources/store/store.ts';
import { type DomainFacts, domainsProcessed, factsKey } from '../../datasources/tables/domains-processed.ts';
import type { Viewer } from '../../model/account.ts';
import { type Clock, DAY_MS, HOUR_MS } from '../../model/clock.ts';
import { splitName } from '../../model/domain-name.ts';
import type { Device } from '../../model/findings.ts';
import {
  eachScore,
  type Scores,
  SITE_PROBLEMS,
  type SiteProblem,
  type SiteSummary,
} from '../../model/portfolio.ts';
import { registeredName } from '../../model/registration.ts';
import type { ExpectedTags } from '../expected-tags.ts';
import { DEFAULT_REFRESH_HOURS } from '../tracking.ts';
import { type Audit, previousScores } from './figures.ts';
import type { TrackedRow } from './sites.ts';

export interface SummaryParts {
  store: Store;
  clock: Clock;
  expectedTags: ExpectedTags;
}

const CERTIFICATE_WARNING_DAYS = 14;
const REGISTRATION_WARNING_DAYS = 30;
/** Below this, Lighthouse calls a score poor. */
const LOW_SCORE = 50;
const LARGE_DROP = 10;
const STALE_INTERVALS = 2;

const REGISTRATION = [
  'whois_found_at',
  'registry_answered_at',
  'is_registered',
  'registration_expires_at',
] as const;
const COLUMNS = [
  ...(['updated', 'site_status', 'status_reason', 'tls_found_at', 'ssl_expires_at', 'ssl_problems'] as const),
  ...(['lighthouse_fetch_time', 'tags_found_at', 'tag_verdicts'] as const),
  ...REGISTRATION,
  ...(['mobile', 'desktop'] as const).flatMap((device) =>
    (['performance', 'accessibility', 'best_practices', 'seo'] as const).map(
      (name) => `${device}_${name}_score` as const,
    ),
  ),
];
type Column = (typeof COLUMNS)[number];
type Known = Partial<Pick<DomainFacts, Column>>;

function scoresOf(device: Device, facts: Known, previous: Audit['figures'] | undefined): Scores {
  return eachScore((category) => {
    const metric = `${device}_${category}_SCORE`;
    const [value, before] = [facts[metric.toLowerCase() as Column], previous?.[metric]];
    return typeof value === 'number' ? { value, change: before === undefined ? null : value - before } : null;
  });
}

function problemsOf(site: Omit<SiteSummary, 'problems'>, facts: Known, now: number): SiteProblem[] {
  const [certificate, registration] = [
    site.certificateDaysLeft ?? Infinity,
    site.registrationDaysLeft ?? Infinity,
  ];
  const age = now - (site.statusCheckedAt?.getTime() ?? now);
  const has: Record<SiteProblem, boolean> = {
    DOWN: site.status === 'DOWN',
    REGISTRATION_LAPSED: registration < 0 || facts.is_registered === false,
    CERTIFICATE_INVALID: certificate < 0 || Boolean(facts.ssl_problems?.length),
    CERTIFICATE_EXPIRING: certificate >= 0 && certificate < CERTIFICATE_WARNING_DAYS,
    REGISTRATION_EXPIRING: registration >= 0 && registration < REGISTRATION_WARNING_DAYS,
    NO_HTTPS: site.status === 'UP' && site.certificateCheckedAt !== null && certificate === Infinity,
    TAG_PROBLEMS: Boolean(site.tagProblems?.length),
    SCORE_DROPPED: (site.mobile.performance?.change ?? 0) <= -LARGE_DROP,
    SCORE_LOW: (site.mobile.performance?.value ?? Infinity) < LOW_SCORE,
    BLOCKED: site.status === 'BLOCKED',
    STALE: !site.isPaused && age > STALE_INTERVALS * site.refreshHours * HOUR_MS,
    UNCHECKED: site.status === null,
  };
  return SITE_PROBLEMS.filter((problem) => has[problem]);
}

/** A subdomain's own row holds a copy of its registration, and the registered name's row may be newer. */
async function readFacts(store: Store, names: string[]): Promise<Known[]> {
  const keysOf = (some: string[]): ReturnType<typeof factsKey>[] =>
    some.map((name) => factsKey(splitName(name)));
  const holders = names.map(registeredName);
  const above = [...new Set(holders.filter((holder, index) => holder !== names[index]))];
  const [own, theirs] = await Promise.all([
    store.getMany(domainsProcessed, keysOf(names), COLUMNS),
    store.getMany(domainsProcessed, keysOf(above), REGISTRATION),
  ]);
  const registrations = new Map(above.map((name, index) => [name, theirs[index]]));
  return own.map((row, index) => {
    const other = registrations.get(holders[index] ?? '');
    const isNewer = Number(other?.registry_answered_at) > Number(row?.registry_answered_at ?? 0);
    return isNewer ? { ...row, ...other } : (row ?? {});
  });
}

/** Takes the same few reads for any number of sites. */
export async function summarise(
  { store, clock, expectedTags }: SummaryParts,
  viewer: Viewer,
  sites: TrackedRow[],
): Promise<SiteSummary[]> {
  const now = clock.now();
  const names = sites.map(({ name }) => name);
  const [known, previous] = await Promise.all([readFacts(store, names), previousScores(store, names, now)]);
  const audits = names.flatMap((targetId, index) => {
    const verdicts = known[index]?.tag_verdicts;
    return verdicts ? { targetId, verdicts } : [];
  });
  const found = await expectedTags.problems(viewer, audits);
  const tagProblems = new Map(audits.map(({ targetId }, index) => [targetId, found[index]]));
  const daysLeft = (end: Date | null | undefined): number | null =>
    end ? Math.floor((end.getTime() - now) / DAY_MS) : null;

  return sites.map(({ name, group_name, refresh_hours, floor_hours, is_paused }, index) => {
    const facts = known[index] ?? {};
    const site = {
      name,
      group: group_name,
      refreshHours: Math.max(refresh_hours ?? DEFAULT_REFRESH_HOURS, floor_hours ?? 0),
      isPaused: is_paused ?? false,
      status: facts.site_status ?? null,
      statusReason: facts.status_reason ?? null,
      statusCheckedAt: facts.updated ?? null,
      mobile: scoresOf('MOBILE', facts, previous[index]),
      desktop: scoresOf('DESKTOP', facts, previous[index]),
      scoresCheckedAt: facts.lighthouse_fetch_time ?? null,
      certificateDaysLeft: daysLeft(facts.ssl_expires_at),
      certificateCheckedAt: facts.tls_found_at ?? null,
      registrationDaysLeft: daysLeft(facts.registration_expires_at),
      registrationCheckedAt: facts.whois_found_at ?? null,
      tagProblems: tagProblems.get(name) ?? null,
      tagsCheckedAt: facts.tags_found_at ?? null,
    };
    return Object.assign(site, { problems: problemsOf(site, facts, now) });
  });
}
