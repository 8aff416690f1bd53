// Runs in a process of its own, with one browser for the whole audit.
import type { Browser } from 'puppeteer-core';
import type { Choice } from '../../analysis/tags/banner-rules.ts';
import { tagChanges } from '../../analysis/tags/changes.ts';
import { networkLog, pageTags, type Stage } from '../../analysis/tags/page-tags.ts';
import { serveBrowserTask } from '../../datasources/net/browser/serve-task.ts';
import type { LoggedTagRequest, PageTags } from '../../model/tags.ts';
import { look } from './tag-look.ts';
import { lookAtSample, type SamplePlan } from './tag-sample.ts';
import { asScanFailure } from './tag-tab.ts';
import type { WatchOptions } from './tag-times.ts';

export interface TagOrder extends WatchOptions {
  url: string;
  sample: SamplePlan | null;
  /** The home page as last seen, while the stored sample is fresh. The sample is then redone only if it has changed. */
  sampledWith: PageTags | null;
}

export interface TagAudit {
  home: PageTags;
  /** Null when it was not looked at. */
  sample: PageTags[] | null;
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
  const { url, sample, sampledWith } = order;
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

  // Beside an old sample, a tag that was just added would seem to be missing on every other page.
  const isDue =
    sampledWith === null || tagChanges({ pages: [sampledWith], lastClear: [] }, [home]).length > 0;
  return {
    home,
    sample: sample && isDue ? await lookAtSample(browser, new URL(url).origin, first, sample, order) : null,
    log: networkLog(stages),
    bannerPicture: first.picture,
  };
});
