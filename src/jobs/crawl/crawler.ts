import { Frontier } from '../../analysis/crawl/frontier.ts';
import { crawlUrl, isOnHost, isSafeToFollow, looksLikeFile } from '../../analysis/crawl/urls.ts';
import type { CrawledPage, CrawlGap, LinkVerdict } from '../../model/crawl.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Journey } from '../fetching/page-fetcher.ts';
import { problemOf } from '../fetching/reach.ts';
import type { Visit } from '../scanner.ts';
import { tolerate } from '../site/fetch-file.ts';
import { Disallowed, Guest } from './guest.ts';
import { verdictOf } from './link-verdict.ts';
import { PageJudge } from './page-judge.ts';
import { readSitemaps } from './sitemap-seeds.ts';

const PAGES_AT_ONCE = 3;
const LINKS_AT_ONCE = 8;
const MAX_REFUSALS_RUNNING = 10;
/** Enough of a reply to tell a bot challenge, when only its status matters. */
const START_BYTES = 128 * 1024;
// The shares of the crawl's time after which each part must have ended.
const SITEMAPS_UNTIL = 0.3;
const PAGES_UNTIL = 0.85;

/** Waits for all, so that none still runs when the first failure is thrown. */
async function allEnded(tasks: Promise<void>[]): Promise<void> {
  for (const result of await Promise.allSettled(tasks)) if (result.status === 'rejected') throw result.reason;
}

/** One crawl of one site. What it has gathered holds whenever it stops. */
export class Crawler {
  readonly pages = new Map<string, CrawledPage>();
  readonly verdicts = new Map<string, LinkVerdict>();
  readonly gaps = new Set<CrawlGap>();
  disallowed = 0;
  readonly #home: URL;
  readonly #guest: Guest;
  readonly #judge = new PageJudge();
  readonly #frontier = new Frontier();
  /** One copy of each link's text, since most pages repeat the site's menus. */
  readonly #links = new Map<string, string>();
  #asked = 0;
  #refusalsRunning = 0;
  #firstProblem: ScanFailure | null = null;

  constructor(home: URL) {
    this.#home = home;
    this.#guest = new Guest(home.host);
  }

  /** Throws a ScanFailure when not one page could be read. */
  async run(visit: Visit): Promise<void> {
    const started = performance.now();
    const until = <T>(share: number, part: (visit: Visit) => Promise<T>): Promise<T | ScanFailure> =>
      tolerate(visit, started + share * visit.settings.crawl.seconds * 1000, part);

    const stop = await until(PAGES_UNTIL, async (part) => {
      const home = crawlUrl(this.#home);
      this.#frontier.markDone(home);
      await this.#ask(part, home);
      // A home page that leads to another site leaves nothing to crawl here.
      if (this.pages.size === 1 && this.pages.get(home)?.kind === 'REDIRECT') return;
      await this.#judge.learnStandIn(part, this.#guest, this.#home.origin);
      const add = (url: string): void => this.#frontier.add(url);
      const isWhole = await until(SITEMAPS_UNTIL, (early) =>
        readSitemaps(early, this.#guest, this.#home, add),
      );
      if (isWhole !== true) this.gaps.add('SITEMAP');
      await this.#walk(part);
    });
    if (stop instanceof ScanFailure) this.gaps.add(stop.code === 'timeout' ? 'TIME' : 'UNREAD_PAGES');
    if (this.#frontier.hasMetTrap) this.gaps.add('TRAP');
    if (this.pages.values().every(({ kind }) => kind === 'UNREAD' || kind === 'BROKEN'))
      throw (
        this.#firstProblem ??
        (stop || new ScanFailure('http-timeout', `${this.#home.href} did not arrive whole.`))
      );
    await until(1, (part) => this.#checkExternalLinks(part));
  }

  async #walk(visit: Visit): Promise<void> {
    while (!this.gaps.has('REFUSED')) {
      const room = visit.settings.crawl.pages - this.#asked;
      const urls = Array.from({ length: Math.min(PAGES_AT_ONCE, room || 1) }).flatMap(
        () => this.#frontier.take() ?? [],
      );
      if (urls.length === 0) return;
      if (room === 0) return void this.gaps.add('PAGE_BUDGET');
      await allEnded(urls.map((url) => this.#ask(visit, url)));
    }
  }

  async #ask(visit: Visit, url: string): Promise<void> {
    const journey = await this.#guest.follow(visit, url, looksLikeFile(url) ? START_BYTES : undefined);
    const { hops, failure } = journey;
    this.#noteProblem(journey);
    if (failure instanceof Disallowed) this.disallowed++;
    if (failure instanceof Disallowed && hops.length === 0) return;
    this.#asked++;

    const end = crawlUrl(new URL(hops.at(-1)?.location ?? url));
    const isOwn = isOnHost(end, this.#home.host);
    const hasEnd = isOwn && (end === url || journey.page !== null);
    const verdict = hasEnd ? await this.#keep(visit, end, journey) : verdictOf(journey);
    this.verdicts.set(url, verdict);
    if (end === url) return;
    this.pages.set(url, {
      url,
      kind: 'REDIRECT',
      statusCode: hops[0]?.statusCode ?? null,
      reason: verdict.state === 'WORKS' ? null : verdict.reason,
      redirectChain: hops.map(({ location }) => location),
      loadTimeMs: null,
      content: null,
    });
  }

  /** Records the page that a journey ended on, unless another has led there already. */
  async #keep(visit: Visit, url: string, journey: Journey): Promise<LinkVerdict> {
    const known = this.verdicts.get(url);
    if (known) return known;
    const { verdict, links, ...judged } = await this.#judge.judge(visit, journey);
    const { page, hops } = journey;
    links.forEach((link, index) => {
      links[index] = this.#links.get(link) ?? link;
      if (!this.#links.has(link)) this.#links.set(link, link);
      if (isOnHost(link, this.#home.host)) this.#frontier.add(link, url);
    });
    this.#frontier.markDone(url);
    this.verdicts.set(url, verdict);
    this.pages.set(url, {
      url,
      ...judged,
      statusCode: page?.status ?? hops[0]?.statusCode ?? null,
      redirectChain: journey.url === url ? hops.map(({ location }) => location) : [],
      loadTimeMs: page && !page.truncated ? page.elapsedMs : null,
    });
    if (judged.kind === 'UNREAD' || judged.kind === 'TOO_LARGE') this.gaps.add('UNREAD_PAGES');
    return verdict;
  }

  /** A site that throttles us, or keeps refusing, is left alone. */
  #noteProblem(journey: Journey): void {
    const problem = problemOf(journey);
    this.#firstProblem ??= problem;
    if (
      problem instanceof Disallowed ||
      !isOnHost(journey.hops.at(-1)?.location ?? journey.url, this.#home.host)
    )
      return;
    this.#refusalsRunning = verdictOf(journey).state === 'UNKNOWN' ? this.#refusalsRunning + 1 : 0;
    if (problem?.code === 'rate-limited' || this.#refusalsRunning >= MAX_REFUSALS_RUNNING)
      this.gaps.add('REFUSED');
  }

  async #checkExternalLinks(visit: Visit): Promise<void> {
    const external = this.#links
      .keys()
      .filter((url) => !isOnHost(url, this.#home.host) && isSafeToFollow(url));
    // Each host's first link goes first, so that share buttons cannot use up the budget.
    const queue = [...Map.groupBy(external, (url) => new URL(url).host).values()]
      .flatMap((urls) => urls.map((url, turn) => ({ url, turn })))
      .sort((a, b) => a.turn - b.turn)
      .slice(0, visit.settings.crawl.externalLinks);
    const work = async (): Promise<void> => {
      for (let next; (next = queue.shift());)
        this.verdicts.set(next.url, verdictOf(await this.#guest.follow(visit, next.url, START_BYTES)));
    };
    await allEnded(Array.from({ length: LINKS_AT_ONCE }, work));
  }
}
