import type * as Readings from '../../analysis/crawl/read-crawled.ts';
import { threadModule } from '../analysis-pool.ts';
import type { Visit } from '../scanner.ts';
import { usualSitemapUrls } from '../site/sitemap-walk.ts';
import { Disallowed, type Guest } from './guest.ts';
import { verdictOf } from './link-verdict.ts';

const READINGS = threadModule<typeof Readings>(import.meta.url, '../../analysis/crawl/read-crawled');

const MAX_FILE_BYTES = 64 * 2 ** 20;
const MAX_FILES = 50;

/** Hands over the pages that a site's sitemaps list, until there are more than the budget. False if it missed some. */
export async function readSitemaps(
  visit: Visit,
  guest: Guest,
  home: URL,
  add: (url: string) => void,
): Promise<boolean> {
  const limits = { host: home.host, max: visit.settings.crawl.pages + 1, maxBytes: MAX_FILE_BYTES };
  const [files, pages] = [new Set<string>(), new Set<string>()];
  let isWhole = true;

  /** False when there is no sitemap at the URL. */
  const read = async (url: string, isGuess = false): Promise<boolean> => {
    if (files.has(url)) return false;
    if (pages.size >= limits.max || files.add(url).size > MAX_FILES) return (isWhole = false);
    const journey = await guest.follow(visit, url, MAX_FILE_BYTES);
    const { page, failure } = journey;
    if (page === null || verdictOf(journey).state !== 'WORKS' || page.truncated) {
      const isAbsent = failure instanceof Disallowed || [404, 410].includes(page?.status ?? 0);
      isWhole &&= isGuess && isAbsent;
      return false;
    }
    const list = await visit.analysis.run(
      visit.signal,
      READINGS,
      'listSitemap',
      { url: page.url, body: page.body },
      limits,
    );
    if (typeof list === 'string') {
      isWhole &&= isGuess && list === 'none';
      return false;
    }
    for (const listed of list.pages) {
      pages.add(listed);
      add(listed);
    }
    for (const child of list.children) await read(child);
    return true;
  };

  for (const url of (await guest.robotsOf(visit, home.origin)).sitemaps) await read(url);
  if (pages.size === 0)
    for (const url of usualSitemapUrls(home.origin, false)) if (await read(url, true)) break;
  return isWhole;
}
