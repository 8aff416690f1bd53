import type * as SecurityTxts from '../../analysis/recon/security-txt.ts';
import type * as Robots from '../../analysis/robots.ts';
import { dayOf, type Verdict, when } from '../../analysis/recon/verdict.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { FindingCode } from '../../model/recon-findings.ts';
import { threadModule } from '../analysis-pool.ts';
import type { Visit } from '../scanner.ts';
import { fetchStart, requireWhole } from '../site/fetch-file.ts';
import { currentFacts } from './current-facts.ts';
import { onHomePage } from './page-checks.ts';

const SECURITY_TXTS = threadModule<typeof SecurityTxts>(import.meta.url, '../../analysis/recon/security-txt');
const ROBOTS = threadModule<typeof Robots>(import.meta.url, '../../analysis/robots');

const SECURITY_TXT_PATHS = ['/.well-known/security.txt', '/security.txt'];
// RFC 9116 lets a reader refuse a file over 32 KB.
const MAX_SECURITY_TXT_BYTES = 32 * 1024;
// The length at which `site` cuts the text that it stores.
const MAX_STORED_ROBOTS_LENGTH = 16_384;

function unread(what: string, why: string | null = null): ScanFailure {
  return new ScanFailure('needs-other-scanner', `The site scanner could not read ${what}. ${why ?? ''}`);
}

function doubting(...unjudged: FindingCode[]): (error: unknown) => Verdict {
  return (error) => {
    if (!(error instanceof ScanFailure)) throw error;
    return { found: {}, unjudged, doubt: error };
  };
}

async function judgeRobots(visit: Visit, origin: string): Promise<Verdict> {
  const site = await currentFacts(visit, 'site', ['robots_txt_exists', 'robots_txt_content']);
  const file = { url: `${origin}/robots.txt`, text: site.robots_txt_content ?? '' };
  if (site.robots_txt_exists === null) throw unread('robots.txt');
  if (!site.robots_txt_exists) return { found: { 'robots-txt-missing': [file.url] } };
  // A rule that was cut off might undo the others, and half a rule is another rule.
  const isWhole = file.text.length < MAX_STORED_ROBOTS_LENGTH;
  const hidesHome =
    isWhole && (await visit.analysis.run(visit.signal, ROBOTS, 'hidesAny', file, [`${origin}/`]));
  return {
    found: { 'robots-txt-blocks-all': when(hidesHome, `${file.url} disallows /`) },
    details: [file.url],
  };
}

async function judgeSecurityTxt(visit: Visit, origin: string): Promise<Verdict> {
  const urls = SECURITY_TXT_PATHS.map((path) => origin + path);
  let doubt: ScanFailure | undefined;
  for (const url of urls) {
    try {
      const page = await fetchStart(visit, url, MAX_SECURITY_TXT_BYTES);
      if (page === null) continue;
      const { body } = page.truncated?.code === 'too-large' ? page : requireWhole(page);
      const file = await visit.analysis.run(visit.signal, SECURITY_TXTS, 'readSecurityTxt', body);
      if (file === null) continue;
      const { contact, expiresAt } = file;
      const isStale = expiresAt === null || expiresAt.getTime() < visit.clock.now();
      return {
        found: {
          'security-txt-stale': when(
            isStale,
            `${url} expires: ${expiresAt ? dayOf(expiresAt) : '(not given)'}`,
          ),
        },
        details: [`${url} names ${contact}`],
      };
    } catch (error) {
      if (!(error instanceof ScanFailure)) throw error;
      doubt ??= error;
    }
  }
  if (doubt) throw doubt;
  return { found: { 'security-txt-missing': urls } };
}

export const checkRobots = onHomePage(async (page, visit) => {
  const { origin } = new URL(page.url);
  const parts = await Promise.all([
    judgeRobots(visit, origin).catch(doubting('robots-txt-missing', 'robots-txt-blocks-all')),
    judgeSecurityTxt(visit, origin).catch(doubting('security-txt-missing', 'security-txt-stale')),
  ]);
  return {
    found: { ...parts[0].found, ...parts[1].found },
    details: parts.flatMap(({ details }) => details ?? []),
    unjudged: parts.flatMap(({ unjudged }) => unjudged ?? []),
    doubt: parts[0].doubt ?? parts[1].doubt,
  };
});

export const checkSitemap = onHomePage(async (_, visit) => {
  const site = await currentFacts(visit, 'site', ['sitemap_page_count', 'sitemap_problem']);
  const count = site.sitemap_page_count;
  if (count === null) return unread('the sitemaps', site.sitemap_problem);
  return {
    found: { 'sitemap-missing': when(count === 0, 'None is named in robots.txt or found at a usual path.') },
    details: [`Pages listed: ${count}`],
  };
});

export const checkSitemapVsRobots = onHomePage(async (page, visit) => {
  const site = await currentFacts(visit, 'site', ['sitemap_robots_conflict', 'sitemap_problem']);
  if (site.sitemap_robots_conflict === null)
    return unread('robots.txt or the sitemaps', site.sitemap_problem);
  const evidence = `${new URL(page.url).origin}/robots.txt disallows at least one listed page.`;
  return { found: { 'sitemap-lists-blocked-pages': when(site.sitemap_robots_conflict, evidence) } };
});
