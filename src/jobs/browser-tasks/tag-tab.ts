import { setTimeout as sleep } from 'node:timers/promises';
import { type HTTPResponse, type Page, TimeoutError } from 'puppeteer-core';
import { declaredTags, type PageScripts } from '../../analysis/tags/declared.ts';
import type { Stage } from '../../analysis/tags/page-tags.ts';
import { messageOf } from '../../model/errors.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { TagIdentity } from '../../model/tags.ts';
import { type HitWatch, watchHits } from './hit-watch.ts';
import type { PageElement, PageWindow } from './page-dom.ts';
import { type ScriptWatch, watchScripts } from './script-watch.ts';
import { LOAD_SECONDS, OVERTIME_SECONDS } from './tag-times.ts';

export interface WatchOptions {
  letThrough: boolean;
  watchSeconds: number;
}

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
  #declared: TagIdentity[] = [];
  #document: HTTPResponse | null = null;

  private constructor(page: Page, hits: HitWatch, scripts: ScriptWatch, watchSeconds: number) {
    this.page = page;
    this.#hits = hits;
    this.#scripts = scripts;
    this.#watchMs = watchSeconds * 1000;
    page.on(
      'dialog',
      (dialog) => void (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()),
    );
    page.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
        this.#document = response;
    });
  }

  static async on(page: Page, options: WatchOptions): Promise<TagTab> {
    const [hits, scripts] = await Promise.all([
      watchHits(page, options),
      watchScripts(page),
      page.setViewport({ width: 1350, height: 940 }),
      // Plausible ignores an automated browser unless this is set. Its hit must then stay here.
      options.letThrough || page.evaluateOnNewDocument('window.__plausible = true'),
    ]);
    return new TagTab(page, hits, scripts, options.watchSeconds);
  }

  /** How many tag requests this stage has had. */
  get requestCount(): number {
    return this.#hits.requests.length;
  }

  async open(url: string): Promise<void> {
    this.#document = null;
    try {
      await this.page.goto(url, { timeout: LOAD_SECONDS * 1000 });
    } catch (error) {
      if (this.#document) this.#requirePage(url);
      if (!(error instanceof TimeoutError)) throw error;
      this.doubt ??= `The page did not finish loading in ${LOAD_SECONDS} s.`;
    }
    this.#requirePage(url);
    await this.watch();
    this.#requirePage(url);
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

  #requirePage(asked: string): void {
    const url = asked.slice(0, 200);
    if (this.#document === null)
      throw new ScanFailure('http-timeout', `${url} did not answer the browser in time.`);
    const status = this.#document.status();
    if (status >= 400) {
      const code = [401, 403, 451].includes(status) ? 'access-denied' : 'http-error';
      throw new ScanFailure(code, `${url} answers the browser with HTTP ${status}.`);
    }
    if (!/html/i.test(this.#document.headers()['content-type'] ?? 'html') && status < 300)
      throw new ScanFailure('not-html', `${url} is not an HTML document.`);
    if (!/^https?:/.test(this.page.url()))
      throw new ScanFailure('http-error', `${url} sends the browser to a page that does not load.`);
  }
}

export function asScanFailure(url: string, error: unknown): ScanFailure {
  if (error instanceof ScanFailure) return error;
  const detail = messageOf(error).slice(0, 200);
  return new ScanFailure(
    'browser-failed',
    `${url.slice(0, 200)} could not be watched in the browser (${detail}).`,
  );
}
