import pLimit from 'p-limit';
import { getRow, rowsOf } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import type { DomainFacts, FactColumn } from '../datasources/tables/domains-processed.ts';
import { pageFacts, trackedPages } from '../datasources/tables/pages.ts';
import { trackedDomains } from '../datasources/tables/profiles.ts';
import { hoursInEffect, type Viewer } from '../model/account.ts';
import type { Clock, Versions } from '../model/clock.ts';
import { parseDomainName } from '../model/domain-name.ts';
import { quote, Refusal } from '../model/errors.ts';
import type { Page, PageRequest } from '../model/page.ts';
import { MAX_PAGES_PER_DOMAIN } from '../model/plan.ts';
import { pageId, parsePageUrl } from '../model/target.ts';
import { requireWriter } from './access.ts';
import { noteHolding } from './account-data/holdings.ts';
import { markTarget } from './alerts/marks.ts';
import { Paging } from './paging.ts';
import type { PlanBook } from './plans/plan-book.ts';
import { type Quotas, tooManyStarts } from './plans/quotas.ts';
import type { Turns } from './plans/turns.ts';
import type { Runner, Watch } from './runner.ts';
import { toTracked } from './watchers.ts';

const PAGES_AT_ONCE = 25;

export interface UserPage {
  /** The target's id. */
  id: string;
  url: string;
  domainName: string;
  isTracked: boolean;
}

interface Parts {
  store: Store;
  clock: Clock;
  versions: Versions;
  runner: Runner;
  book: PlanBook;
  quotas: Quotas;
  turns: Turns;
}

function trackedPage(uid: string, domainName: string, url: string): UserPage {
  return { id: pageId(url, uid), url, domainName, isTracked: true };
}

/** Runs `task` on each item in turn, and collects the refusals that it throws. */
async function sift<T>(
  items: string[],
  task: (item: string, index: string) => Promise<T>,
): Promise<[T[], Refusal[]]> {
  const [results, refusals]: [T[], Refusal[]] = [[], []];
  for (const [index, item] of items.entries()) {
    try {
      results.push(await task(item, String(index)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  return [results, refusals];
}

function refuseTooMany(urls: string[], field: string[]): void {
  if (urls.length <= MAX_PAGES_PER_DOMAIN) return;
  throw new Refusal(
    'LIMIT_EXCEEDED',
    `One call takes up to ${MAX_PAGES_PER_DOMAIN} URLs, not ${urls.length}.`,
    field,
  );
}

/** Users' own pages. A tracked page is audited at the interval of the tracked domain that it belongs to. */
export class Pages {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async track(
    viewer: Viewer,
    pasted: string,
    urls: string[],
  ): Promise<{ pages: UserPage[]; refusals: Refusal[] }> {
    requireWriter(viewer);
    refuseTooMany(urls, ['input', 'urls']);
    const { store, book, quotas, turns } = this.#parts;
    const { name: domain } = parseDomainName(pasted, ['input', 'domain']);
    const uid = viewer.id;
    return turns.run(uid, async () => {
      if (!(await getRow(store, trackedDomains, { uid, name: domain }, [])))
        throw new Refusal('NOT_FOUND', `Track ${quote(domain)} before its pages.`, ['input', 'domain']);
      const held = new Set(await this.#urlsOf(uid, domain));
      const plan = await book.planOf(uid);
      const most = plan?.pagesPerDomain ?? MAX_PAGES_PER_DOMAIN;
      const onPlan = plan && most < MAX_PAGES_PER_DOMAIN ? ` on the plan ${quote(plan.name)}` : '';
      const starting = new Map<string, string[]>();
      const [accepted, refusals] = await sift(urls, async (given, index) => {
        const field = ['input', 'urls', index];
        const url = parsePageUrl(given, domain, field);
        if (!held.has(url) && held.size >= most)
          throw new Refusal('LIMIT_EXCEEDED', `A domain has up to ${most} pages${onPlan}.`, field);
        if (!held.has(url)) starting.set(pageId(url, uid), field);
        held.add(url);
        return url;
      });
      const waiting = await quotas.takeStarts(uid, plan, 'page_starts', [...starting.keys()]);
      const wanted = [...new Set(accepted)].map((url) => trackedPage(uid, domain, url));
      for (const { id, url } of wanted)
        if (waiting.has(id)) refusals.push(tooManyStarts(plan, url, starting.get(id) ?? []));
      const pages = wanted.filter(({ id }) => !waiting.has(id));
      await pLimit(PAGES_AT_ONCE).map(pages, (page) => this.#trackOne(uid, page));
      return { pages, refusals };
    });
  }

  /** What was found stays, until retention removes it. */
  async untrack(viewer: Viewer, urls: string[]): Promise<{ untracked: string[]; refusals: Refusal[] }> {
    requireWriter(viewer);
    refuseTooMany(urls, ['urls']);
    const { book, turns } = this.#parts;
    return turns.run(viewer.id, async () => {
      const domains = new Set<string>();
      const [untracked, refusals] = await sift(urls, async (given, index) => {
        const field = ['urls', index];
        const page = await this.find(viewer, parsePageUrl(given, null, field));
        if (!page?.isTracked) throw new Refusal('NOT_FOUND', `You do not track ${quote(given)}.`, field);
        await this.#untrackOne(viewer.id, page);
        domains.add(page.domainName);
        return page.url;
      });
      // Pages that were over the plan's limit move up.
      if (book.plans.length > 0) for (const domain of domains) await this.follow(viewer.id, domain, true);
      return { untracked, refusals };
    });
  }

  /** Call once a user's tracking of a domain has changed. Its pages take the new interval, or go with it. */
  async follow(uid: string, domain: string, isTracked: boolean): Promise<void> {
    const pages = (await this.#urlsOf(uid, domain)).map((url) => trackedPage(uid, domain, url));
    await pLimit(PAGES_AT_ONCE).map(pages, (page) =>
      isTracked ? this.#reschedule(uid, page) : this.#untrackOne(uid, page),
    );
  }

  /** Notes a page that a user asks to have scanned, and gives its target's id. */
  async name(uid: string, domain: string, url: string): Promise<string> {
    const { store, clock, versions } = this.#parts;
    const key = { target: pageId(url, uid) };
    await noteHolding(this.#parts, uid, 'page', url);
    const isTracked = (await getRow(store, pageFacts, key, ['is_tracked']))?.is_tracked;
    const values = { named_at: new Date(clock.now()), ...(isTracked ? {} : { domain }) };
    await store.patch(pageFacts, key, values, { version: versions.next() });
    return key.target;
  }

  /** A key that is confined to a group finds only the tracked pages of that group's domains. */
  async find(viewer: Viewer, pasted: string): Promise<UserPage | null> {
    const { store } = this.#parts;
    const url = parsePageUrl(pasted, null, ['url']);
    const id = pageId(url, viewer.id);
    const row = await getRow(store, pageFacts, { target: id }, ['domain', 'is_tracked']);
    if (!row?.domain) return null;
    const page = { id, url, domainName: row.domain, isTracked: row.is_tracked ?? false };
    if (viewer.group === null) return page;
    const tracking = await getRow(store, trackedDomains, { uid: viewer.id, name: row.domain });
    return page.isTracked && tracking?.group_name === viewer.group ? page : null;
  }

  /** The viewer's tracked pages of a domain that they may see, in order of URL. */
  async list({ id: uid }: Viewer, domain: string, request: PageRequest): Promise<Page<UserPage>> {
    const paging = new Paging(['pages', domain], request);
    const options = { limit: paging.limit + 1, after: paging.after && { url: paging.after[0] } };
    const rows = await this.#parts.store.range(trackedPages, { uid, domain }, options);
    return paging.page(
      rows.map(({ url }) => trackedPage(uid, domain, url)),
      ({ url }) => [url, null],
    );
  }

  facts(ids: readonly string[], columns: readonly FactColumn[]): Promise<(Partial<DomainFacts> | null)[]> {
    return this.#parts.store.getMany(
      pageFacts,
      ids.map((target) => ({ target })),
      columns as never[],
    );
  }

  async areTracked(ids: readonly string[]): Promise<boolean[]> {
    const rows = await this.#parts.store.getMany(
      pageFacts,
      ids.map((target) => ({ target })),
      ['is_tracked'],
    );
    return rows.map((row) => row?.is_tracked ?? false);
  }

  #urlsOf(uid: string, domain: string): Promise<string[]> {
    return Array.fromAsync(rowsOf(this.#parts.store, trackedPages, { uid, domain }), ({ url }) => url);
  }

  /** The list is written first and cleared last, so that no schedule outlives it. */
  async #trackOne(uid: string, page: UserPage): Promise<void> {
    const { store, clock, versions } = this.#parts;
    const { id: target, url, domainName: domain } = page;
    await noteHolding(this.#parts, uid, 'page', url);
    const before = await getRow(store, pageFacts, { target }, ['domain']);
    const version = versions.next();
    await store.patch(trackedPages, { uid, domain, url }, {}, { version });
    const values = { domain, is_tracked: true, named_at: new Date(clock.now()) };
    await store.patch(pageFacts, { target }, values, { version });
    // A page of a subdomain moves when it is tracked under that subdomain instead of its parent.
    if (before?.domain && before.domain !== domain)
      await store.delete(trackedPages, { uid, domain: before.domain, url }, version);
    await this.#reschedule(uid, page);
    await markTarget(this.#parts, target);
  }

  async #untrackOne(uid: string, { id: target, url, domainName: domain }: UserPage): Promise<void> {
    const { store, clock, versions, runner } = this.#parts;
    await runner.reschedule(target, () => Promise.resolve(null));
    const version = versions.next();
    await store.delete(trackedPages, { uid, domain, url }, version);
    await store.patch(
      pageFacts,
      { target },
      { is_tracked: false, named_at: new Date(clock.now()) },
      { version },
    );
    await markTarget(this.#parts, target);
  }

  #reschedule(uid: string, { id, url, domainName: domain }: UserPage): Promise<void> {
    const { store, runner } = this.#parts;
    return runner.reschedule(id, async (): Promise<Watch | null> => {
      const row = await getRow(store, trackedDomains, { uid, name: domain });
      const refreshHours = row && hoursInEffect(toTracked(domain, row));
      if (!row || !refreshHours || row.max_pages === 0) return null;
      const within =
        row.max_pages && (await store.range(trackedPages, { uid, domain }, { limit: row.max_pages }));
      return !within || within.some((page) => page.url === url) ? { refreshHours, sponsor: uid } : null;
    });
  }
}
