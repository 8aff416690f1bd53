import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { declaredTags, type PageScripts } from '../../analysis/tags/declared.ts';
import type { Stage } from '../../analysis/tags/page-tags.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { TagIdentity } from '../../model/tags.ts';
import { type HitWatch, watchHits } from './hit-watch.ts';
import { browserFailure, emulate, openPage } from './open-page.ts';
import type { PageElement, PageWindow } from './page-dom.ts';
import { type ScriptWatch, watchScripts } from './script-watch.ts';
import { OVERTIME_SECONDS, type WatchOptions } from './tag-times.ts';

const QUIET_MS = 500;
const POLL_MS = 100;
const LEAVE_MS = 300;

declare const window: PageWindow;

/** Runs in the page. */
function readMarkup(): PageScripts & { links: string[] } {
  const { document } = window;
  const urls = (elements: PageElement[], ...attributes: string[]): string[] =>
    elements
      .flatMap((element) => attributes.flatMap((name) => element.getAttribute(name) ?? []))
      .flatMap((text) => {
        // The page may have an older URL class of its own, without `parse`.
        try {
          return new URL(text, document.baseURI).href.slice(0, 2000);
        } catch {
          return [];
        }
      });
  const scripts = [...document.querySelectorAll('script:not([type*=json], [type*=template])')].slice(0, 500);
  return {
    urls: urls(scripts, 'src', 'data-src', 'data-cookieblock-src'),
    inline: scripts.map(({ textContent }) => (textContent ?? '').slice(0, 20_000)),
    links: urls([...document.querySelectorAll('a[href]:not([download])')].slice(0, 2000), 'href'),
  };
}

/** A tab whose tag traffic is recorded, in stages. */
export class TagTab {
  readonly page: Page;
  links: string[] = [];
  /** Why a tag that was not seen may still be there. */
  doubt: string | null = null;
  readonly #hits: HitWatch;
  readonly #scripts: ScriptWatch;
  readonly #watchMs: number;
  readonly #loadSeconds: number;
  #declared: TagIdentity[] = [];

  private constructor(page: Page, hits: HitWatch, scripts: ScriptWatch, options: WatchOptions) {
    this.page = page;
    this.#hits = hits;
    this.#scripts = scripts;
    this.#watchMs = options.watchSeconds * 1000;
    this.#loadSeconds = options.loadSeconds;
  }

  static async on(page: Page, options: WatchOptions): Promise<TagTab> {
    const [hits, scripts] = await Promise.all([
      watchHits(page, options),
      watchScripts(page),
      emulate(page, 'DESKTOP', options.userAgent),
      // Plausible ignores an automated browser unless this is set. Its hit must then stay here.
      options.letThrough || page.evaluateOnNewDocument('window.__plausible = true'),
    ]);
    return new TagTab(page, hits, scripts, options);
  }

  /** How many tag requests this stage has had. */
  get requestCount(): number {
    return this.#hits.requests.length;
  }

  /** Loads a page and watches it. Throws when there is none to look at. */
  async open(url: string): Promise<void> {
    const opened = await openPage(this.page, url, this.#loadSeconds);
    if (!/html/i.test(opened.document().headers()['content-type'] ?? 'html'))
      throw new ScanFailure('not-html', `${url.slice(0, 200)} is not an HTML document.`);
    await this.watch();
    // A script may have sent the browser on to an error.
    opened.document();
    this.doubt ??= opened.shortfall()?.message ?? null;
  }

  /** Waits out the watch, and then for as long as tags keep arriving. */
  async watch(): Promise<void> {
    const start = performance.now();
    let [count, busyAt] = [this.requestCount, 0];
    for (
      let waited = 0;
      waited < this.#watchMs + OVERTIME_SECONDS * 1000;
      waited = performance.now() - start
    ) {
      if (count !== this.requestCount || this.#scripts.pending.size > 0)
        [count, busyAt] = [this.requestCount, waited];
      if (waited >= this.#watchMs && waited - busyAt >= QUIET_MS) break;
      await sleep(POLL_MS);
    }
    const [pending] = this.#scripts.pending;
    const lost = this.#scripts.lost ?? pending?.url();
    if (lost) this.doubt ??= `The script ${lost.slice(0, 200)} did not arrive.`;
    if (this.#hits.hasOverflowed) this.doubt ??= 'The page sent more tag requests than are kept.';
    const { links, ...scripts } = await this.settled(() => this.page.evaluate(readMarkup));
    this.links = links;
    this.#declared.push(...declaredTags(scripts));
  }

  /** A page may send the browser on while it is being read. */
  settled<T>(read: () => Promise<T>): Promise<T> {
    return read().catch(() => sleep(this.#watchMs).then(read));
  }

  /** Some tags hold their hits until the page is left. */
  async leave(): Promise<void> {
    await this.page.goto('about:blank');
    await sleep(LEAVE_MS);
  }

  /** What was seen since the last call. */
  endStage(): Stage {
    return {
      requests: this.#hits.requests.splice(0),
      loaded: this.#scripts.loaded.splice(0),
      declared: this.#declared.splice(0),
    };
  }
}

export function asScanFailure(url: string, error: unknown): ScanFailure {
  return error instanceof ScanFailure ? error : browserFailure(url, 'could not be watched', error);
}
