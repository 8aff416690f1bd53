import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import type { RobotsFile } from '../../analysis/robots.ts';
import { pageTags } from '../../analysis/tags/page-tags.ts';
import { sampleCandidates } from '../../analysis/tags/sample.ts';
import type { PageTags } from '../../model/tags.ts';
import { type Look, look } from './tag-look.ts';
import { asScanFailure } from './tag-tab.ts';
import type { WatchOptions } from './tag-times.ts';

export interface SamplePlan {
  size: number;
  /** Other home pages that the site serves without redirecting. They do not count towards the size. */
  variants: string[];
  /** The last sample, which goes first so that results can be compared. */
  earlier: string[];
  robots: RobotsFile | null;
  /** No page is started after this long. */
  seconds: number;
  /** Between the starts of two pages. */
  gapMs: number;
}

const PAGES_AT_ONCE = 3;

/** Looks at the site's other pages, breadth first, accepting each one's banner. */
export async function lookAtSample(
  browser: Browser,
  origin: string,
  home: Look,
  plan: SamplePlan,
  options: WatchOptions,
): Promise<PageTags[]> {
  const allowed = (links: string[]): string[] => sampleCandidates(links, origin, plan.robots);
  const queue = new Set([...plan.variants, ...allowed(plan.earlier), ...allowed(home.links)]);
  const visited = new Set([home.finalUrl.split('#', 1)[0]]);
  const pages: PageTags[] = [];
  const limit = plan.size + plan.variants.length;
  let endsAt = performance.now() + plan.seconds * 1000;

  const lookAt = async (url: string, turn: number): Promise<{ page: PageTags; seen?: Look }> => {
    await sleep(turn * plan.gapMs);
    try {
      const seen = await look(browser, url, 'accept', options);
      const tags = pageTags({ untouched: seen.before, accepted: seen.after, rejected: null });
      return { page: { url, failure: null, doubt: seen.doubt, banner: seen.banner, tags }, seen };
    } catch (error) {
      const { code, message } = asScanFailure(url, error);
      if (code === 'bot-challenge' || code === 'rate-limited') endsAt = 0;
      return { page: { url, failure: message, doubt: null, banner: null, tags: [] } };
    }
  };

  while (pages.length < limit && performance.now() < endsAt) {
    const unvisited = queue.values().filter((url) => !visited.has(url));
    const batch = unvisited.take(Math.min(PAGES_AT_ONCE, limit - pages.length)).toArray();
    if (batch.length === 0) break;
    for (const url of batch) visited.add(url);
    for (const { page, seen } of await Promise.all(batch.map(lookAt))) {
      const landing = seen?.finalUrl.split('#', 1)[0] ?? page.url;
      // A link that leads off the site, or to a page that we have, says nothing of its own.
      if (landing !== page.url && (visited.has(landing) || allowed([landing]).length === 0)) continue;
      visited.add(landing);
      pages.push({ ...page, url: landing });
      if (queue.size < limit * 10) for (const link of allowed(seen?.links ?? [])) queue.add(link);
    }
  }
  return pages;
}
