import type { Browser } from 'puppeteer-core';
import type { Choice } from '../../analysis/tags/banner-rules.ts';
import type { Stage } from '../../analysis/tags/page-tags.ts';
import { untilAborted, withDeadline } from '../../model/abort.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { answerBanner, findBanner } from './consent-banner.ts';
import { watchPage } from './page-watch.ts';
import { asScanFailure, TagTab } from './tag-tab.ts';
import { lookSeconds, type WatchOptions } from './tag-times.ts';

/** One visit by a browser that the site has never seen. */
export interface Look {
  finalUrl: string;
  banner: string | null;
  /** Until the banner was answered. */
  before: Stage;
  /** The rest of that page view, and the next. Null when no answer was given. */
  after: Stage | null;
  doubt: string | null;
  links: string[];
  /** A JPEG of a banner that was left untouched, in base64. */
  picture: string | null;
}

async function answer(tab: TagTab, url: string, choice: Choice): Promise<Stage | null> {
  const { page } = tab;
  if (!(await answerBanner(page, choice))) {
    // A banner with no way to refuse is a fact of the site. Without acceptance, though, tags stay hidden.
    if (choice === 'accept') tab.doubt ??= 'No way to accept the consent banner was found.';
    return null;
  }
  await tab.watch();
  const hasWokenTags = choice === 'accept' && tab.requestCount > 0;
  if (!hasWokenTags && (await tab.settled(() => findBanner(page))) !== null) {
    tab.doubt ??= `The consent banner stayed after we chose to ${choice}.`;
    return null;
  }
  // Many sites act on the answer only from the next page view.
  await tab.leave();
  await tab.open(url);
  await tab.leave();
  return tab.endStage();
}

async function observe(tab: TagTab, url: string, choice: Choice | null): Promise<Look> {
  const { page } = tab;
  await tab.open(url);
  const banner = await tab.settled(() => findBanner(page));
  const seen = { finalUrl: page.url().slice(0, 2000), banner, links: tab.links };
  if (banner !== null && choice !== null) {
    const before = tab.endStage();
    const after = await answer(tab, url, choice);
    return { ...seen, before, after, doubt: tab.doubt, picture: null };
  }
  const picture =
    banner && (await page.screenshot({ type: 'jpeg', quality: 60, encoding: 'base64' }).catch(() => null));
  await tab.leave();
  return { ...seen, before: tab.endStage(), after: null, doubt: tab.doubt, picture };
}

/** Answers the banner, if there is one and `choice` is given. Throws a ScanFailure when the page could not be seen. */
export async function look(
  browser: Browser,
  url: string,
  choice: Choice | null,
  options: WatchOptions,
): Promise<Look> {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    const { refused } = watchPage(page);
    const seconds = lookSeconds(options);
    const overdue = (): Error =>
      new ScanFailure('timeout', `${url.slice(0, 200)} kept the browser busy for ${seconds} s.`);
    const tab = await TagTab.on(page, options);
    return await withDeadline(refused, seconds * 1000, overdue, (signal) =>
      untilAborted(observe(tab, url, choice), signal),
    );
  } catch (error) {
    throw asScanFailure(url, error);
  } finally {
    await context.close().catch(() => undefined);
  }
}
