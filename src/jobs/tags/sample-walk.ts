import { deflateSync, inflateSync } from 'node:zlib';
import { ScanFailure } from '../../model/outcome.ts';
import type { PageTags } from '../../model/tags.ts';
import type { SampledPage } from '../browser-tasks/tag-sample.ts';

interface Progress {
  home: string;
  limit: number;
  pages: PageTags[];
  queue: string[];
  visited: string[];
  /** How many at the head of the queue shared a browser that failed, and now get one each. */
  suspects: number;
  /** Of the browser's time. */
  msLeft: number;
}

export type LookAtPages = (urls: string[]) => Promise<SampledPage[]>;

const PAGES_AT_ONCE = 3;
/** Queued beyond the limit, in place of links that turn out to be redirects. */
const SPARE_LINKS = 100;
const MS_PER_PAGE = 30_000;
const MAX_MS = 3_000_000;

/** A walk over a site's other pages, breadth first. It can be put down between steps, and taken up by another visit. */
export class SampleWalk {
  readonly #progress: Progress;

  private constructor(progress: Progress) {
    this.#progress = progress;
  }

  /** `landing` is where the browser ended when sent to `home`. */
  static start(home: string, landing: string, links: string[], limit: number): SampleWalk {
    const msLeft = Math.min(MAX_MS, limit * MS_PER_PAGE);
    const walk = new SampleWalk({
      home,
      limit,
      pages: [],
      queue: [],
      visited: [landing],
      suspects: 0,
      msLeft,
    });
    walk.#enqueue(links);
    return walk;
  }

  /** Null without a note, or when the home page has moved since. */
  static resume(note: string | null, home: string): SampleWalk | null {
    if (note === null) return null;
    const progress = JSON.parse(inflateSync(Buffer.from(note, 'base64')).toString()) as Progress;
    return progress.home === home ? new SampleWalk(progress) : null;
  }

  /** Compressed, since the work row that holds it is written anew at each heartbeat. */
  toNote(): string {
    return deflateSync(JSON.stringify(this.#progress)).toString('base64');
  }

  get pages(): PageTags[] {
    return this.#progress.pages;
  }

  get isOver(): boolean {
    const { pages, limit, queue, msLeft } = this.#progress;
    return pages.length >= limit || queue.length === 0 || msLeft <= 0;
  }

  /** Looks at the next few pages, in one browser job. */
  async step(lookAt: LookAtPages, now: () => number): Promise<void> {
    const progress = this.#progress;
    const size = progress.suspects > 0 ? 1 : Math.min(PAGES_AT_ONCE, progress.limit - progress.pages.length);
    const urls = progress.queue.slice(0, size);
    const start = now();
    const seen = await lookAt(urls).catch((error: unknown) => blame(urls, error));
    progress.msLeft -= now() - start;
    progress.suspects = seen === null ? urls.length : Math.max(0, progress.suspects - 1);
    if (seen === null) return;
    progress.visited.push(...progress.queue.splice(0, urls.length));
    for (const [index, { page, links, isRefused }] of seen.entries()) {
      if (isRefused) progress.msLeft = 0;
      // A link that leads off the site, or to a page that we have, says nothing of its own.
      if (page === null || (page.url !== urls[index] && progress.visited.includes(page.url))) continue;
      progress.visited.push(page.url);
      progress.pages.push(page);
      this.#enqueue(links);
    }
  }

  #enqueue(links: string[]): void {
    const { queue, visited, limit } = this.#progress;
    const unvisited = new Set([...queue, ...links]).difference(new Set(visited));
    this.#progress.queue = [...unvisited].slice(0, limit + SPARE_LINKS);
  }
}

/** A page that crashes, or takes too much memory, ends the whole job. Null when it is not known which did. */
function blame([url, ...others]: string[], error: unknown): SampledPage[] | null {
  if (!(error instanceof ScanFailure)) throw error;
  if (url === undefined || others.length > 0) return null;
  const page = { url, failure: error.message, doubt: null, banner: null, tags: [] };
  return [{ page, links: [], isRefused: false }];
}
