import { firstTiles, quarters } from '../../../analysis/businesses/tiles.ts';
import { missingSetting, SEARCH_LIST, type SearchRun } from '../../../core/businesses/searches.ts';
import { getRow } from '../../../datasources/store/rows.ts';
import { businessSearches, businessSearchRuns } from '../../../datasources/tables/businesses.ts';
import type { Area, BusinessSearch, SearchState } from '../../../model/business-search.ts';
import { MINUTE_MS } from '../../../model/clock.ts';
import { quote } from '../../../model/errors.ts';
import { ScanFailure } from '../../../model/outcome.ts';
import type { JobRun } from '../../background/job.ts';
import { type Directory, Rejection } from './directory.ts';

const MAX_FAILURES = 8;

/** One search's way over its area, a request at a time. All that it knows between requests is in the store. */
export class Sweep {
  readonly #run: JobRun;
  readonly #search: BusinessSearch;
  readonly #directory: Directory;
  readonly #row: SearchRun;

  constructor(run: JobRun, search: BusinessSearch, directory: Directory, held: SearchRun | null) {
    this.#run = run;
    this.#search = search;
    this.#directory = directory;
    const area = search.area ?? held?.found_area;
    this.#row =
      held && held.finished_at === null
        ? held
        : {
            ...{ state: 'RUNNING', started_at: new Date(run.clock.now()), finished_at: null, retry_at: null },
            ...{ found_place: held?.found_place ?? null, found_area: held?.found_area ?? null },
            ...{ tiles: area ? firstTiles(area) : [], page_token: null, tile_results: 0, has_gaps: false },
            ...{ requests: 0, results: 0, added: 0, failures: 0, last_error: null, last_error_at: null },
          };
  }

  /** Makes the next request. Resolves to how long the service asked us to stay away, if it did. */
  async step(): Promise<number> {
    const row = this.#row;
    let awayMs = 0;
    try {
      const missing = missingSetting(this.#run.settings, this.#search);
      if (missing) throw new Rejection(missing);
      if (!this.#isSpent()) {
        // Counted first, so that no crash lets a search spend more than its budget.
        Object.assign(row, { state: 'RUNNING', retry_at: null, requests: (row.requests ?? 0) + 1 });
        if (!(await this.#save())) return 0;
        this.#run.count('requests');
        const tile = row.tiles.at(-1);
        await (tile ? this.#searchIn(tile) : this.#locate());
        row.failures = 0;
      }
    } catch (error) {
      this.#run.signal.throwIfAborted();
      if (!(error instanceof Rejection || error instanceof ScanFailure)) throw error;
      awayMs = this.#noteFailure(error);
    }
    if (row.finished_at === null && this.#isSpent()) {
      const spent = `It used all ${this.#search.maxRequests} of its requests. Raise maxRequests, or search a smaller area.`;
      this.#finish('INCOMPLETE', row.failures ? `${row.last_error} ${spent}` : spent);
    }
    await this.#save();
    return awayMs;
  }

  #isSpent(): boolean {
    return (this.#row.requests ?? 0) >= this.#search.maxRequests;
  }

  async #locate(): Promise<void> {
    const found = await this.#directory.locate(this.#search.place);
    if (found === null)
      throw new Rejection(
        `No place is named ${quote(this.#search.place)}. Add its region or country, or give an area.`,
      );
    this.#row.tiles = firstTiles(found.area);
    if (found.name !== null) Object.assign(this.#row, { found_place: found.name, found_area: found.area });
  }

  async #searchIn(tile: Area): Promise<void> {
    const row = this.#row;
    const { words, query, service } = this.#search;
    const page = await this.#directory.search(words, tile, row.page_token, row.tile_results ?? 0);
    const listings = page.listings.map((listing) => ({ ...listing, queries: [query] }));
    const added = await this.#run.core.listings.save(service, listings);
    this.#run.count('results', page.results);
    this.#run.count('added', added);
    row.results = (row.results ?? 0) + page.results;
    row.added = (row.added ?? 0) + added;
    row.page_token = page.nextToken;
    row.tile_results = page.nextToken === null ? 0 : (row.tile_results ?? 0) + page.results;
    if (page.nextToken !== null) return;

    const smaller = page.isCapped ? quarters(tile) : [];
    row.tiles = [...row.tiles.slice(0, -1), ...smaller];
    row.has_gaps ||= page.isCapped && smaller.length === 0;
    if (row.tiles.length > 0) return;
    if (row.has_gaps)
      this.#finish('INCOMPLETE', 'One spot has more results than the service gives. Use narrower words.');
    else this.#finish('DONE', null);
  }

  #noteFailure(error: Rejection | ScanFailure): number {
    const row = this.#row;
    const failures = (row.failures = (row.failures ?? 0) + 1);
    if (error instanceof Rejection && row.page_token !== null) {
      // A page's token does not outlast a long pause, so the tile starts again.
      Object.assign(row, { page_token: null, tile_results: 0 });
      this.#tell(error.message);
      return 0;
    }
    const awayMs = error instanceof ScanFailure ? (error.retryAfterMs ?? 0) : 0;
    if (error instanceof Rejection || failures >= MAX_FAILURES) {
      this.#finish('FAILED', error.message);
    } else {
      row.state = 'RETRYING';
      row.retry_at = new Date(this.#run.clock.now() + Math.max(awayMs, MINUTE_MS * 2 ** (failures - 1)));
      this.#tell(error.message);
    }
    return awayMs;
  }

  #finish(state: SearchState, problem: string | null): void {
    Object.assign(this.#row, {
      state,
      finished_at: new Date(this.#run.clock.now()),
      retry_at: null,
      page_token: null,
    });
    if (problem !== null) this.#tell(problem);
  }

  #tell(problem: string): void {
    Object.assign(this.#row, { last_error: problem, last_error_at: new Date(this.#run.clock.now()) });
    this.#run.noteError(`${quote(this.#search.query)}: ${problem}`);
  }

  /** False once the search has been deleted. */
  async #save(): Promise<boolean> {
    const { store, versions } = this.#run;
    const { id } = this.#search;
    // Taken before both checks, so that this write loses to a later owner's, and to a deletion.
    const version = versions.next();
    await this.#run.save({});
    if (!(await getRow(store, businessSearches, { ...SEARCH_LIST, id }, []))) return false;
    await store.patch(businessSearchRuns, { id }, this.#row, { version });
    return true;
  }
}
