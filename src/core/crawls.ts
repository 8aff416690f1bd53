import type { Store } from '../datasources/store/store.ts';
import { crawlBrokenLinks, crawlPages } from '../datasources/tables/crawl.ts';
import type { Row } from '../datasources/tables/table.ts';
import type { CrawlListing } from '../model/crawl.ts';
import type { Page, PageRequest } from '../model/page.ts';
import { Paging } from './paging.ts';

export type CrawlPageRow = Row<typeof crawlPages>;

/** The lists of one crawl. A listing comes only from a domain that the viewer may see. */
export class Crawls {
  readonly #store: Store;

  constructor({ store }: { store: Store }) {
    this.#store = store;
  }

  pages(listing: CrawlListing, request: PageRequest): Promise<Page<CrawlPageRow>> {
    return this.#list(crawlPages, listing, listing.pages, request);
  }

  brokenLinks(listing: CrawlListing, request: PageRequest): Promise<Page<Row<typeof crawlBrokenLinks>>> {
    return this.#list(crawlBrokenLinks, listing, listing.brokenLinks, request);
  }

  async #list<R extends { position: number }>(
    table: typeof crawlPages | typeof crawlBrokenLinks,
    { domain, at }: CrawlListing,
    length: number,
    request: PageRequest,
  ): Promise<Page<R>> {
    const paging = new Paging([table.name, domain, at], request);
    const position = Math.max(-1, Math.min(length, paging.after?.[1] ?? -1));
    // A run that crashed may have left rows beyond the end.
    const limit = Math.min(paging.limit + 1, length - position - 1);
    const rows =
      limit > 0 ? await this.#store.range(table, { domain, at }, { limit, after: { position } }) : [];
    return paging.page(rows as unknown as R[], (row) => ['position', row.position]);
  }
}
