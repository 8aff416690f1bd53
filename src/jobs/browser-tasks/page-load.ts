// Runs in a process of its own: one load of a page, and all that scanners read from it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'puppeteer-core';
import { weighPage } from '../../analysis/page-weight.ts';
import { serveBrowserTask } from '../../datasources/net/browser/serve-task.ts';
import { untilAborted, withDeadline } from '../../model/abort.ts';
import type { PageWeight, Transfer } from '../../model/carbon.ts';
import type { Device } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Probes } from '../tech/matching.ts';
import { evaluateUnnoticed } from './evaluate.ts';
import { type HitWatch, watchHits } from './hit-watch.ts';
import { browserFailure, emulate, openPage } from './open-page.ts';
import { watchPage } from './page-watch.ts';
import { type RenderedPage, watchTechnologies } from './tech-render.ts';
import { watchTransfers } from './transfer-watch.ts';

export interface LoadOrder {
  url: string;
  device: Device;
  userAgent: string;
  loadSeconds: number;
  /** Null leaves out `rendered`. */
  probes: Probes | null;
}

/** A ScanFailure, in a form that passes between processes. */
export type Trouble = Pick<ScanFailure, 'code' | 'message'>;

/** What one scanner reads. It can fail without failing the others. */
export type Part<T> = { value: T } | { trouble: Trouble };

export interface PageLoad {
  url: string;
  finalUrl: string;
  /** Why the page is not all there; null when it is. */
  shortfall: Trouble | null;
  weight: PageWeight;
  firstByteMs: number | null;
  /** The analytics requests. Their hits were answered locally. */
  hits: HitWatch;
  screenshot: Part<Uint8Array>;
  rendered: Part<RenderedPage> | null;
}

const QUIET_MS = 1000;
const MAX_SETTLE_SECONDS = 8;
const MAX_READ_SECONDS = 20;
const NEVER = new AbortController().signal;

const troubleOf = ({ code, message }: ScanFailure): Trouble => ({ code, message });

/** Waits until no frame or worker has had a request open for a moment. */
async function settle(transfers: () => Transfer[], seconds: number): Promise<void> {
  const deadline = performance.now() + seconds * 1000;
  let [count, quietSince] = [transfers().length, performance.now()];
  while (performance.now() < Math.min(deadline, quietSince + QUIET_MS)) {
    await sleep(100);
    const all = transfers();
    if (all.length > count || all.some(({ endMs }) => endMs === null)) quietSince = performance.now();
    count = all.length;
  }
}

/** A page may hang, or send the browser on, while it is being read. */
function read<T>({ url, loadSeconds }: LoadOrder, reading: () => Promise<T>): Promise<T> {
  const seconds = Math.min(loadSeconds, MAX_READ_SECONDS);
  const busy = (): Error =>
    new ScanFailure('timeout', `${url.slice(0, 200)} kept the browser too busy to answer for ${seconds} s.`);
  const attempts = async (): Promise<T> => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await reading();
      } catch (error) {
        if (error instanceof ScanFailure) throw error;
        if (attempt === 3) throw browserFailure(url, 'could not be read', error);
        await sleep(QUIET_MS);
      }
    }
  };
  return withDeadline(NEVER, seconds * 1000, busy, (signal) => untilAborted(attempts(), signal));
}

function asPart<T>(reading: Promise<T>): Promise<Part<T>> {
  return reading.then(
    (value) => ({ value }),
    (failure: ScanFailure) => ({ trouble: troubleOf(failure) }),
  );
}

async function collect(page: Page, transfers: () => Transfer[], order: LoadOrder): Promise<PageLoad> {
  const { url, loadSeconds, probes } = order;
  const readTechnologies = probes && watchTechnologies(page, probes);
  const hits = await watchHits(page, { letThrough: false });
  const opened = await openPage(page, url, loadSeconds);
  if (opened.shortfall()?.code !== 'timeout')
    await settle(transfers, Math.min(loadSeconds, MAX_SETTLE_SECONDS));
  // A page that hangs is quiet too.
  await read(order, () => evaluateUnnoticed(page, () => 0));

  const [timing, shortfall, finalUrl] = [opened.document().timing(), opened.shortfall(), page.url()];
  // In this order, so that no reading changes the next: a getter that the rules touch can run anything.
  return {
    url,
    finalUrl: finalUrl.slice(0, 2000),
    shortfall: shortfall && troubleOf(shortfall),
    weight: weighPage(transfers(), [url, finalUrl]),
    firstByteMs: timing && Math.round(timing.receiveHeadersStart),
    hits,
    screenshot: await asPart(read(order, () => page.screenshot({ type: 'jpeg', quality: 80 }))),
    rendered: readTechnologies && (await asPart(read(order, () => readTechnologies(opened.document())))),
  };
}

serveBrowserTask(async (browser: Browser, order: LoadOrder) => {
  const transfers = await watchTransfers(browser);
  const page = await browser.newPage();
  await emulate(page, order.device, order.userAgent);
  return untilAborted(collect(page, transfers, order), watchPage(page).refused);
});
