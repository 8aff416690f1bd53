// Runs in a process of its own, for the first page of an audit.
import type { Browser } from 'puppeteer-core';
import type { RobotsFile } from '../../analysis/robots.ts';
import type { Choice } from '../../analysis/tags/banner-rules.ts';
import { networkLog, pageTags, type Stage } from '../../analysis/tags/page-tags.ts';
import { sampleCandidates } from '../../analysis/tags/sample.ts';
import { serveBrowserTask } from '../../datasources/net/browser/serve-task.ts';
import type { LoggedTagRequest, PageTags } from '../../model/tags.ts';
import { look } from './tag-look.ts';
import { asScanFailure } from './tag-tab.ts';
import type { WatchOptions } from './tag-times.ts';

export interface TagOrder extends WatchOptions {
  url: string;
  /** The last sample, which goes first so that results can be compared. */
  earlier: string[];
  robots: RobotsFile | null;
}

export interface TagAudit {
  home: PageTags;
  /** Where the browser ended. */
  landing: string;
  /** The pages that a sample may start with. */
  links: string[];
  log: LoggedTagRequest[];
  /** A JPEG, in base64. */
  bannerPicture: string | null;
}

async function afterChoice(
  browser: Browser,
  order: TagOrder,
  choice: Choice,
): Promise<{ after: Stage | null; doubt: string | null }> {
  try {
    const { after, doubt, banner } = await look(browser, order.url, choice, order);
    return { after, doubt: banner === null ? 'The consent banner did not show on every visit.' : doubt };
  } catch (error) {
    const failure = asScanFailure(order.url, error);
    if (failure.code === 'bot-challenge' || failure.code === 'rate-limited') throw failure;
    return { after: null, doubt: failure.message };
  }
}

serveBrowserTask(async (browser, order: TagOrder): Promise<TagAudit> => {
  const { url, earlier, robots } = order;
  const first = await look(browser, url, null, order);
  const choices: Choice[] = first.banner === null ? [] : ['accept', 'reject'];
  const [accepted, rejected] = await Promise.all(
    choices.map((choice) => afterChoice(browser, order, choice)),
  );
  const stages = {
    untouched: first.before,
    accepted: accepted?.after ?? null,
    rejected: rejected?.after ?? null,
  };
  const doubt = first.doubt ?? accepted?.doubt ?? rejected?.doubt ?? null;
  const home = { url, failure: null, doubt, banner: first.banner, tags: pageTags(stages) };

  const allowed = (links: string[]): string[] => sampleCandidates(links, new URL(url).origin, robots);
  return {
    home,
    landing: first.finalUrl.split('#', 1)[0] ?? url,
    links: [...allowed(earlier), ...allowed(first.links)],
    log: networkLog(stages),
    bannerPicture: first.picture,
  };
});
