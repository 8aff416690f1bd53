import pLimit from 'p-limit';
import type { App } from '../../src/app.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { domainsProcessed, factsKey } from '../../src/datasources/tables/domains-processed.ts';
import { auditFigures } from '../../src/datasources/tables/history.ts';
import { trackedDomains } from '../../src/datasources/tables/profiles.ts';
import { DAY_MS } from '../../src/model/clock.ts';
import { splitName } from '../../src/model/domain-name.ts';
import { METRICS } from '../../src/model/metrics.ts';
import type { TagVerdicts } from '../../src/model/tags.ts';

export const DAYS = 30;
/** More than the sparklines show, so that reads must find their start. */
const STORED_DAYS = 45;

export const PORTFOLIO_QUERY = `query Portfolio($after: String) {
  portfolio(first: 1000, after: $after) {
    totalCount
    problemCounts { problem count }
    pageInfo { hasNextPage endCursor }
    nodes {
      name group isPaused problems status statusReason statusCheckedAt
      mobile { ...Scores } desktop { ...Scores } scoresCheckedAt
      certificateDaysLeft certificateCheckedAt registrationDaysLeft registrationCheckedAt
      tagProblems { code message } tagsCheckedAt
      sparkline(days: ${DAYS})
    }
  }
}
fragment Scores on Scores {
  performance { value change } accessibility { value change } bestPractices { value change } seo { value change }
}`;

function figuresOf(site: number, daysAgo: number): Record<string, number> {
  return Object.fromEntries(
    METRICS.lighthouse.map((metric, index) => {
      const score = 40 + ((site * 7 + index * 11) % 48) + ((site + daysAgo * 5) % 13);
      return [metric, metric.endsWith('_SCORE') ? score : score * 31.416];
    }),
  );
}

function verdictsOf(url: string, hasProblem: boolean): TagVerdicts {
  const behaviour = {
    untouched: 'SILENT',
    accepted: 'HITS',
    rejected: 'SILENT',
    usesConsentMode: true,
  } as const;
  const tags = ['ga4', 'gtm', 'meta-pixel'].map((vendor) => ({
    vendor,
    tagId: `${vendor}-12345678`,
    state: 'CONSENT_GATED' as const,
    url,
    pageCount: 5,
    ...behaviour,
  }));
  const problem = {
    code: 'DUPLICATE_PAGE_VIEW',
    vendor: 'ga4',
    tagId: null,
    url,
    message: 'One load of the page sent two page views.',
  } as const;
  return { tags, problems: hasProblem ? [problem] : [], url, doubt: null };
}

/** Writes the rows that daily scans would leave, and schedules nothing. Resolves to the new member's token. */
export async function addAgency({ core, store }: App, label: string, size: number): Promise<string> {
  const member = await core.accounts.create(FIRST_ADMIN, { email: `team@${label}.test` });
  const now = Date.now();
  const version = now * 1000;
  const daysOn = (days: number): Date => new Date(now + days * DAY_MS);
  const addSite = async (site: number): Promise<void> => {
    const name = `${label}-client-${site}.test`;
    const audits = Array.from({ length: STORED_DAYS }, (_, daysAgo) => {
      const at = daysOn(-daysAgo);
      const files = ['mobile', 'desktop'].map(
        (device) => `sites/${name}/lighthouse/${at.getTime()}/${device}.html`,
      );
      const key = { target: name, scanner: 'lighthouse', year: at.getUTCFullYear(), at };
      return { key, values: { figures: figuresOf(site, daysAgo), files }, version };
    });
    const scores = Object.entries(figuresOf(site, 0)).filter(([metric]) => metric.endsWith('_SCORE'));
    const times = ['updated', 'tls_found_at', 'whois_found_at', 'lighthouse_fetch_time', 'tags_found_at'];
    const facts = {
      ...Object.fromEntries(scores.map(([metric, score]) => [metric.toLowerCase(), score])),
      ...Object.fromEntries(times.map((column) => [column, daysOn(0)])),
      site_status: site % 50 === 0 ? ('DOWN' as const) : ('UP' as const),
      ssl_expires_at: daysOn(5 + (site % 85)),
      is_registered: true,
      registration_expires_at: daysOn(10 + (site % 700)),
      tag_verdicts: verdictsOf(`https://${name}/`, site % 5 === 0),
    };
    await Promise.all([
      store.patch(
        trackedDomains,
        { uid: member.id, name },
        { refresh_hours: 24, group_name: `Client ${site % 40}` },
        { version },
      ),
      store.patch(domainsProcessed, factsKey(splitName(name)), facts, { version }),
      store.mergeMany(auditFigures, audits),
    ]);
  };
  await pLimit(20).map(Array(size).keys(), addSite);
  return (await core.keys.create(FIRST_ADMIN, { name: 'Dashboard', userId: member.id })).token;
}
