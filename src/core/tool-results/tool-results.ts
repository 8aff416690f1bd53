import { rowsOf } from '../../datasources/store/rows.ts';
import { miscToolResults } from '../../datasources/tables/audits.ts';
import type { Row } from '../../datasources/tables/table.ts';
import { toolResultDays, toolResultIndex } from '../../datasources/tables/tool-results.ts';
import type { Viewer } from '../../model/account.ts';
import { DAY_MS } from '../../model/clock.ts';
import { parseDomainName } from '../../model/domain-name.ts';
import { Refusal } from '../../model/errors.ts';
import type { Page, PageRequest } from '../../model/page.ts';
import {
  TOOL_RESULT_LIMITS,
  type ToolResult,
  type ToolResultDraft,
  type ToolResultFilter,
} from '../../model/tool-result.ts';
import { requireUnconfined, requireWriter } from '../access.ts';
import { cleanLabel } from '../input.ts';
import { Paging, type Place } from '../paging.ts';
import { cleanUrl } from './clean.ts';
import { dayOf, resultKey, type ToolResultParts, Upload } from './upload.ts';

type Listing = Row<typeof toolResultIndex>;

const ROWS_PER_READ = 500;
// A page ends early at either, so that a rare filter or large results cannot make one request heavy.
const MAX_READS = 100;
const MAX_PAGE_BYTES = 8 * 2 ** 20;
const END_OF_TIME = Date.UTC(9999, 0);
/** Sorts before every id, so a place with it lies below all the results of its instant. */
const BEFORE_IDS = '-';

const placeOf = ({ id, scan_date }: Listing): Place => [id, scan_date.getTime()];

function identityOf({ domain, url, tool, scan_date }: Listing): Omit<ToolResult, 'data' | 'numbers'> {
  return { domain: domain ?? '', url: url ?? '', tool: tool ?? '', scannedAt: scan_date };
}

/** What users' other tools found. Each user has only their own, admins too. */
export class ToolResults {
  readonly #parts: ToolResultParts;

  constructor(parts: ToolResultParts) {
    this.#parts = parts;
  }

  /** For more results than fit in memory. */
  startUpload(viewer: Viewer): Upload {
    requireWriter(viewer);
    return new Upload(this.#parts, viewer.id);
  }

  async add(
    viewer: Viewer,
    drafts: ToolResultDraft[],
  ): Promise<{ results: ToolResult[]; refusals: Refusal[] }> {
    const upload = this.startUpload(viewer);
    const { perMutation } = TOOL_RESULT_LIMITS;
    if (drafts.length > perMutation)
      throw new Refusal('LIMIT_EXCEEDED', `Give at most ${perMutation} results at once.`, ['results']);
    const answers = await upload.add(drafts);
    return {
      results: answers.flatMap((answer) => (answer instanceof Refusal ? [] : answer.result)),
      refusals: answers.filter((answer) => answer instanceof Refusal),
    };
  }

  /** Newest first. */
  async list(viewer: Viewer, filter: ToolResultFilter, request: PageRequest): Promise<Page<ToolResult>> {
    requireUnconfined(viewer);
    return this.#page(viewer.id, filter, request);
  }

  /** All of a user's results, newest first. The caller checks who may have them. */
  async *allOf(uid: string): AsyncGenerator<ToolResult> {
    let page: Page<ToolResult> | undefined;
    do {
      page = await this.#page(uid, {}, { first: ROWS_PER_READ, after: page?.endCursor });
      yield* page.nodes;
    } while (page.hasNextPage);
  }

  /** Safe to run again after a crash. The caller checks who may do this. */
  async deleteAllOf(uid: string): Promise<void> {
    const { store, versions } = this.#parts;
    for await (const { day } of rowsOf(store, toolResultDays, { uid })) {
      for (let rows: Listing[] | undefined; rows?.length !== 0;) {
        rows = await store.range(
          toolResultIndex,
          { uid, day },
          { limit: ROWS_PER_READ, after: rows?.at(-1) },
        );
        const version = versions.next();
        await Promise.all(
          rows.map(async (row) => {
            await store.delete(miscToolResults, resultKey(uid, identityOf(row)), version);
            await store.delete(toolResultIndex, row, version);
          }),
        );
      }
      await store.delete(toolResultDays, { uid, day }, versions.next());
    }
  }

  async #page(uid: string, filter: ToolResultFilter, request: PageRequest): Promise<Page<ToolResult>> {
    const domain = filter.domain == null ? null : parseDomainName(filter.domain, ['filter', 'domain']).name;
    const url = filter.url == null ? null : cleanUrl(filter.url, ['filter', 'url']).url;
    const tool = filter.tool == null ? null : cleanLabel(filter.tool, ['filter', 'tool']).toLowerCase();
    const [from, to] = [filter.from?.getTime() ?? 0, filter.to?.getTime() ?? END_OF_TIME];
    if (filter.from && filter.to && from > to)
      throw new Refusal('INVALID', 'from is after to.', ['filter', 'from']);
    const paging = new Paging(['toolResults', domain, url, tool, from, to], request);
    const isWanted = (row: Listing): boolean =>
      (domain ?? row.domain) === row.domain &&
      (url ?? row.url) === row.url &&
      (tool === null || tool === row.tool?.toLowerCase());

    const found: Listing[] = [];
    let [reads, bytes, resumeAt] = [0, 0, null as Place | null];
    search: for await (const { rows, end } of this.#listings(uid, paging.after ?? [BEFORE_IDS, to], from)) {
      for (const row of rows.filter(isWanted)) {
        if (found.push(row) > paging.limit) break search;
        if ((bytes += row.bytes ?? 0) > MAX_PAGE_BYTES) {
          resumeAt = placeOf(row);
          break search;
        }
      }
      if (++reads === MAX_READS) {
        resumeAt = end;
        break;
      }
    }

    const page = paging.page(found, placeOf, resumeAt);
    const keys = page.nodes.map((row) => resultKey(uid, identityOf(row)));
    const stored = await this.#parts.store.getMany(miscToolResults, keys, ['data', 'numeric_data']);
    // A listing has no data while its write is under way, or after one that failed.
    const whole = page.nodes.flatMap((row, index) => {
      const values = stored[index];
      return values
        ? { index, result: { ...identityOf(row), data: values.data, numbers: values.numeric_data } }
        : [];
    });
    return {
      ...page,
      nodes: whole.map(({ result }) => result),
      cursorAt: (index) => page.cursorAt(whole[index]?.index ?? 0),
    };
  }

  /** The index from a place back to `from`, one read at a time. */
  async *#listings(
    uid: string,
    [id, ms]: Place,
    from: number,
  ): AsyncGenerator<{ rows: Listing[]; end: Place }> {
    const { store } = this.#parts;
    const backwards = { limit: ROWS_PER_READ, descending: true };
    let after = { scan_date: new Date(ms ?? 0), id };
    // One read has more days than a request may visit.
    const days = await store.range(
      toolResultDays,
      { uid },
      { ...backwards, after: { day: dayOf(ms ?? 0) + 1 } },
    );
    for (const { day } of days.filter(({ day }) => day >= dayOf(from))) {
      for (let isDayDone = false; !isDayDone;) {
        const read = await store.range(toolResultIndex, { uid, day }, { ...backwards, after });
        const rows = read.filter(({ scan_date }) => scan_date.getTime() >= from);
        isDayDone = rows.length < ROWS_PER_READ;
        after = (isDayDone ? null : rows.at(-1)) ?? { scan_date: new Date(day * DAY_MS), id: BEFORE_IDS };
        yield { rows, end: [after.id, after.scan_date.getTime()] };
      }
    }
  }
}
