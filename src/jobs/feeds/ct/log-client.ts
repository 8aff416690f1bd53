import type * as Entries from '../../../analysis/ct/entries.ts';
import { type CtLog, readTreeSize, tilePath } from '../../../analysis/ct/log-list.ts';
import { retryAfterMs } from '../../../datasources/net/pacer.ts';
import { threadModule } from '../../analysis-pool.ts';
import { FeedFault } from '../../background/feed-fault.ts';
import type { Services } from '../../services.ts';

export const TILE_WIDTH = 256;
const TIMEOUT_SECONDS = 60;
const MAX_PAGE_BYTES = 32 * 2 ** 20;
const MAX_HEAD_BYTES = 2 ** 20;
const ENTRIES = threadModule<typeof Entries>(import.meta.url, '../../../analysis/ct/entries');

type SetbackKind =
  'rate-limited' | 'empty-pages' | 'bad-pages' | 'tree-shrank' | 'unsupported' | 'failed-requests';

/** Why a log must be asked again. */
export class Setback extends FeedFault<SetbackKind> {}

/** Speaks to one log, of either kind. */
export class LogClient {
  isTiled: boolean;
  readonly #services: Pick<Services, 'serviceClient' | 'analysis'>;
  readonly #url: string;
  readonly #signal: AbortSignal;
  #lastAbsence = 0;

  constructor(services: Pick<Services, 'serviceClient' | 'analysis'>, log: CtLog, signal: AbortSignal) {
    this.#services = services;
    this.#url = log.url;
    this.#signal = signal;
    this.isTiled = log.isTiled;
  }

  /** A log that is listed as one kind and is the other is read as what it is. */
  async treeSize(): Promise<number> {
    for (const isTiled of [this.isTiled, !this.isTiled]) {
      const path = isTiled ? 'checkpoint' : 'ct/v1/get-sth';
      const body = await this.#get(path, MAX_HEAD_BYTES);
      if (body === null) continue;
      const size = readTreeSize(new TextDecoder().decode(body), isTiled);
      if (size === null) throw new Setback('bad-pages', `${path} holds no tree size.`);
      this.isTiled = isTiled;
      return size;
    }
    throw new Setback(
      'unsupported',
      `It is unsupported: it serves neither get-sth nor a checkpoint (HTTP ${this.#lastAbsence}).`,
    );
  }

  /** At least one entry from `start`, and none at or past `size`. */
  async entries(start: number, size: number): Promise<Entries.LogEntry[]> {
    const entries = await (this.isTiled ? this.#tile(start, size) : this.#page(start, size));
    if (entries.length === 0) throw new Setback('empty-pages', `It gave no entries from ${start}.`);
    return entries.slice(0, size - start);
  }

  async #page(start: number, size: number): Promise<Entries.LogEntry[]> {
    const path = `ct/v1/get-entries?start=${start}&end=${Math.min(size, start + TILE_WIDTH) - 1}`;
    const body = await this.#get(path, MAX_PAGE_BYTES);
    if (body === null)
      throw new Setback('failed-requests', `${path} answers with HTTP ${this.#lastAbsence}.`);
    return entriesOf(path, await this.#services.analysis.run(this.#signal, ENTRIES, 'readEntries', body));
  }

  async #tile(start: number, size: number): Promise<Entries.LogEntry[]> {
    const skipped = start % TILE_WIDTH;
    const whole = tilePath((start - skipped) / TILE_WIDTH);
    // A partial tile may be deleted as soon as the whole one exists.
    for (const width of new Set([Math.min(TILE_WIDTH, size - start + skipped), TILE_WIDTH])) {
      const path = width === TILE_WIDTH ? whole : `${whole}.p/${width}`;
      const body = await this.#get(path, MAX_PAGE_BYTES);
      if (body === null) continue;
      const page = await this.#services.analysis.run(this.#signal, ENTRIES, 'readTile', body, width);
      return entriesOf(path, page).slice(skipped);
    }
    throw new Setback('failed-requests', `${whole} answers with HTTP ${this.#lastAbsence}.`);
  }

  /** Null for what is not there, which storage buckets answer with 403. */
  async #get(path: string, maxBytes: number): Promise<Uint8Array | null> {
    const { status, headers, body } = await this.#services.serviceClient.fetch(new URL(path, this.#url), {
      ...{ signal: this.#signal, timeoutSeconds: TIMEOUT_SECONDS, maxBytes },
      // The address is the list's word, not the operator's.
      isTrusted: false,
    });
    if (status === 200) return body;
    if ([403, 404, 410].includes(status)) {
      this.#lastAbsence = status;
      return null;
    }
    const waitMs = headers['retry-after'] ? retryAfterMs(headers['retry-after']) : 0;
    const kind = status === 429 ? 'rate-limited' : 'failed-requests';
    throw new Setback(kind, `${path} answers with HTTP ${status}.`, waitMs);
  }
}

function entriesOf(path: string, page: Entries.Page): Entries.LogEntry[] {
  if ('problem' in page) throw new Setback('bad-pages', `${path} ${page.problem}.`);
  return page.entries;
}
