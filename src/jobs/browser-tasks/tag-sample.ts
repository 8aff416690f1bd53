// Runs in a process of its own, for a few pages of a site's sample.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import type { RobotsFile } from '../../analysis/robots.ts';
import { pageTags } from '../../analysis/tags/page-tags.ts';
import { sampleCandidates } from '../../analysis/tags/sample.ts';
import { serveBrowserTask } from '../../datasources/net/browser/serve-task.ts';
import type { PageTags } from '../../model/tags.ts';
import { look } from './tag-look.ts';
import { asScanFailure } from './tag-tab.ts';
import type { WatchOptions } from './tag-times.ts';

export interface SampleOrder extends WatchOptions {
  /** The home page. */
  url: string;
  urls: string[];
  robots: RobotsFile | null;
  /** Between the starts of two pages. */
  gapMs: number;
}

export interface SampledPage {
  /** Under the URL where it ended. Null when it led out of what may be sampled. */
  page: PageTags | null;
  /** Those that may join the sample. */
  links: string[];
  /** Whether the site turned the browser away. */
  isRefused: boolean;
}

async function lookAt(browser: Browser, url: string, order: SampleOrder): Promise<SampledPage> {
  const allowed = (links: string[]): string[] =>
    sampleCandidates(links, new URL(order.url).origin, order.robots);
  try {
    const { before, after, doubt, banner, finalUrl, links } = await look(browser, url, 'accept', order);
    const [landing = url] = finalUrl.split('#', 1);
    if (landing !== url && allowed([landing]).length === 0)
      return { page: null, links: [], isRefused: false };
    const tags = pageTags({ untouched: before, accepted: after, rejected: null });
    const page = { url: landing, failure: null, doubt, banner, tags };
    return { page, links: allowed(links), isRefused: false };
  } catch (error) {
    const { code, message } = asScanFailure(url, error);
    const page = { url, failure: message, doubt: null, banner: null, tags: [] };
    return { page, links: [], isRefused: code === 'bot-challenge' || code === 'rate-limited' };
  }
}

serveBrowserTask((browser, order: SampleOrder) =>
  Promise.all(
    order.urls.map((url, turn) => sleep(turn * order.gapMs).then(() => lookAt(browser, url, order))),
  ),
);
