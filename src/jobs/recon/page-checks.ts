import type * as Pages from '../../analysis/recon/page.ts';
import {
  allowedMethods,
  judgeCookies,
  judgeMethods,
  judgeSecurityHeaders,
} from '../../analysis/recon/headers.ts';
import { judgeServer } from '../../analysis/recon/server.ts';
import { findWaf } from '../../analysis/recon/waf.ts';
import { HttpSession } from '../../datasources/net/http-session.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { threadModule } from '../analysis-pool.ts';
import type { Page } from '../fetching/page-fetcher.ts';
import { homePage, reach } from '../fetching/reach.ts';
import type { Visit } from '../scanner.ts';
import { requireWhole } from '../site/fetch-file.ts';
import { type Conclusion, NotRun } from './conclusion.ts';
import { currentFacts } from './current-facts.ts';

const PAGES = threadModule<typeof Pages>(import.meta.url, '../../analysis/recon/page');

/** What another domain sends says nothing of this one. */
function elsewhere({ domain }: Visit, { url }: Page): NotRun | null {
  const { hostname } = new URL(url);
  if (`.${hostname}`.endsWith(`.${domain.name}`)) return null;
  return new NotRun(`The home page ends on ${hostname}. Scan that domain instead.`);
}

/** A check that needs the domain's own home page. */
export function onHomePage(
  judge: (page: Page, visit: Visit) => Conclusion | Promise<Conclusion>,
): (visit: Visit) => Promise<Conclusion> {
  return async (visit) => {
    const page = await homePage(visit);
    return elsewhere(visit, page) ?? judge(page, visit);
  };
}

/** Throws when a status tells of the server's state, or of a guard before it, and not of what was asked. */
export function requireAnswer(asked: string, status: number, refusals: number[] = []): void {
  const message = `${asked} answers with HTTP ${status}.`;
  if (status === 429) throw new ScanFailure('rate-limited', message);
  if (refusals.includes(status)) throw new ScanFailure('access-denied', message);
  if (status === 408 || (status >= 500 && status !== 501)) throw new ScanFailure('http-error', message);
}

async function markupVerdicts(visit: Visit): Promise<NonNullable<ReturnType<typeof Pages.judgePage>>> {
  const { url, headers, body } = requireWhole(await homePage(visit));
  const verdicts = await visit.analysis.run(visit.signal, PAGES, 'judgePage', { url, headers, body });
  if (verdicts === null) throw new ScanFailure('not-html', `${url} is not an HTML document.`);
  return verdicts;
}

export const checkSecurityHeaders = onHomePage(judgeSecurityHeaders);
export const checkCookies = onHomePage((page, { clock }) => judgeCookies(page, clock.now()));
export const checkMetaTags = onHomePage(async (_, visit) => (await visit.shared(markupVerdicts)).tags);
export const checkResources = onHomePage(async (_, visit) => (await visit.shared(markupVerdicts)).resources);

export const checkMethods = onHomePage(async (page, visit) => {
  const http = new HttpSession(visit);
  const reply = await http
    .options(new URL(page.url), { signal: visit.signal, maxBytes: 4096 })
    .finally(() => http.close());
  requireAnswer('OPTIONS', reply.status, [401, 403]);
  const methods = allowedMethods(reply.headers);
  return { ...judgeMethods(methods), columns: { allowed_http_methods: methods.join() } };
});

export const checkServer = onHomePage(async (page, visit) => {
  try {
    const tech = await currentFacts(visit, 'tech', ['technologies', 'tech_served_partial']);
    // A partial look may have missed the other server.
    return {
      ...judgeServer(page, tech.technologies),
      unjudged: tech.tech_served_partial ? ['server-header-disagrees'] : [],
    };
  } catch (error) {
    if (!(error instanceof ScanFailure)) throw error;
    return { ...judgeServer(page, []), unjudged: ['server-header-disagrees'], doubt: error };
  }
});

/** A firewall shows on its own block page too, but only the real page can show that there is none. */
export async function checkWaf(visit: Visit): Promise<Conclusion> {
  const { page } = (await visit.shared(reach)).best;
  const waf = page && !elsewhere(visit, page) && findWaf(page);
  if (waf) return { found: {}, details: [`${waf.name} (${waf.sign})`], columns: { waf_name: waf.name } };
  const none = {
    found: { 'waf-not-seen': ['No header or cookie of a known firewall.'] },
    columns: { waf_name: null },
  };
  return onHomePage(() => none)(visit);
}
