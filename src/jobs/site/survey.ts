import type * as Pages from '../../analysis/page/read-page.ts';
import type * as WpJson from '../../analysis/wp-json.ts';
import type { HomeReading } from '../../analysis/page/read-page.ts';
import { CONTACT_PAGE_KINDS, type ContactPage } from '../../model/contacts.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Page } from '../fetching/page-fetcher.ts';
import { homePage } from '../fetching/reach.ts';
import type { Visit } from '../scanner.ts';
import { fetchFile, requireWhole, tolerate } from './fetch-file.ts';
import { InnerPages } from './inner-pages.ts';
import { fetchRobots, policyAfter, type RobotsPolicy } from './robots-policy.ts';
import { SitemapWalk, usualSitemapUrls } from './sitemap-walk.ts';
import { threadModule } from '../analysis-pool.ts';

const PAGES = threadModule<typeof Pages>(import.meta.url, '../../analysis/page/read-page');
const WP_JSON = threadModule<typeof WpJson>(import.meta.url, '../../analysis/wp-json');

export const SURVEY_SECONDS = 110;
// The sitemaps stop early enough to leave time for checking links.
const SITEMAP_SECONDS = 100;

interface WpPages {
  bytes: number;
  mentionCart: boolean;
}

/** All that one look at a site came to. Null is "not known". */
export interface Survey {
  page: Page;
  home: HomeReading;
  robots: RobotsPolicy;
  contactPages: ContactPage[];
  unreadContactPages: { kind: ContactPage['kind']; failure: ScanFailure }[];
  hasAboutPage: boolean | null;
  hasServicesPage: boolean | null;
  sitemapPages: number | ScanFailure;
  hasSitemapConflict: boolean | null;
  wpPages: WpPages | null;
}

async function readHome(visit: Visit): Promise<{ page: Page; home: HomeReading }> {
  const page = await homePage(visit);
  const { url, headers, body } = requireWhole(page);
  const home = await visit.analysis.run(visit.signal, PAGES, 'readHomePage', { url, headers, body });
  if (home) return { page, home };
  const sent =
    body.length === 0 ? 'an empty reply' : (headers['content-type']?.slice(0, 100) ?? 'untyped data');
  throw new ScanFailure('not-html', `${url} is not an HTML document: it sends ${sent}.`);
}

async function readWpPages(visit: Visit, url: string): Promise<WpPages> {
  const page = await fetchFile(visit, url);
  const mentionCart =
    page && (await visit.analysis.run(visit.signal, WP_JSON, 'wpPagesMentionCart', page.body));
  return page && mentionCart !== null
    ? { bytes: page.body.length, mentionCart }
    : { bytes: 0, mentionCart: false };
}

/** Only the home page is essential: any other part that fails is reported as not known. */
export async function surveySite(visit: Visit): Promise<Survey> {
  const started = performance.now();
  const attempt = <T>(
    part: (visit: Visit) => Promise<T>,
    seconds = SURVEY_SECONDS,
  ): Promise<T | ScanFailure> => tolerate(visit, started + seconds * 1000, part);

  const { page, home } = await readHome(visit);
  const { origin } = new URL(page.url);
  // Another host has another robots.txt, and a route after `#` is not the server's to answer.
  const isFetchable = (url: string): boolean => url.startsWith(`${origin}/`) && !url.includes('#');
  const usualSitemaps = usualSitemapUrls(origin, home.wordPress !== null);
  const wpUrl = home.wordPress?.pagesUrl;
  const wanted = [...Object.values(home.pages), ...usualSitemaps, ...(wpUrl ? [wpUrl] : [])];
  const fetched = await attempt((part) => fetchRobots(part, origin, wanted));
  const robots = fetched instanceof ScanFailure ? policyAfter(fetched) : fetched;

  const inner = new InnerPages(home, robots);
  const walk = new SitemapWalk(robots);
  await attempt((part) => inner.noteStandIn(part, robots.standIn));
  const contactLinks = CONTACT_PAGE_KINDS.map((kind) => ({ kind, url: home.pages[kind] ?? '' })).filter(
    ({ url }, index, all) => isFetchable(url) && all.findIndex((other) => other.url === url) === index,
  );
  const [contactReads, wpPages, sitemapPages] = await Promise.all([
    Promise.all(
      contactLinks.map(async (link) => ({
        ...link,
        result: await attempt((part) => inner.read(part, link.url)),
      })),
    ),
    wpUrl && robots.objection(wpUrl) === null ? attempt((part) => readWpPages(part, wpUrl)) : null,
    attempt((part) => walk.count(part, usualSitemaps), SITEMAP_SECONDS),
  ]);
  if (!inner.answersEverything) await attempt((part) => inner.noteStandIn(part, walk.standIn));

  const exists = async (url: string | undefined): Promise<boolean | null> => {
    if (url === undefined) return false;
    if (!inner.answersEverything || !isFetchable(url)) return true;
    const result = await attempt((part) => inner.read(part, url));
    return result instanceof ScanFailure ? null : result !== null;
  };
  const [hasAboutPage, hasServicesPage] = await Promise.all([
    exists(home.pages.about),
    exists(home.pages.services),
  ]);
  const isConflictKnown = sitemapPages === 0 || (typeof sitemapPages === 'number' && robots.exists !== null);
  return {
    page,
    home,
    robots,
    contactPages: contactReads.flatMap(({ kind, url, result }) =>
      result === null || result instanceof ScanFailure
        ? []
        : [{ kind, url, contacts: result.contacts, marketSigns: result.marketSigns }],
    ),
    unreadContactPages: contactReads.flatMap(({ kind, result }) =>
      result instanceof ScanFailure ? [{ kind, failure: result }] : [],
    ),
    hasAboutPage,
    hasServicesPage,
    sitemapPages,
    hasSitemapConflict: walk.hasConflict || (isConflictKnown ? false : null),
    wpPages: wpPages instanceof ScanFailure ? null : wpPages,
  };
}
