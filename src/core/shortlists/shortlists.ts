import { randomUUID } from 'node:crypto';
import { getRow, rowsOf, updateRow } from '../../datasources/store/rows.ts';
import { shortlistNames, shortlistScans } from '../../datasources/tables/shortlists.ts';
import type { Viewer } from '../../model/account.ts';
import { withDeadline } from '../../model/abort.ts';
import { SECOND_MS } from '../../model/clock.ts';
import { quote, Refusal } from '../../model/errors.ts';
import type { DomainFilter } from '../../model/filter.ts';
import { KeyedMutex } from '../../model/keyed-mutex.ts';
import type { Page, PageRequest } from '../../model/page.ts';
import {
  isOpen,
  SHORTLIST_JOB,
  SHORTLIST_LIMITS,
  SHORTLIST_TTL_SECONDS,
  type ShortlistEstimate,
  type ShortlistScan,
} from '../../model/shortlist.ts';
import { requireUnconfined, requireWriter } from '../access.ts';
import { removeRow } from '../erasure/remove-row.ts';
import { isUuid } from '../input.ts';
import { Paging } from '../paging.ts';
import type { Scans } from '../scans.ts';
import type { Search } from '../search.ts';
import { wakeJob } from '../wake-job.ts';
import { type FeederParts, ShortlistFeeder } from './feeder.ts';
import { estimateSeconds } from './pace.ts';
import {
  BLOCK_NAMES,
  editOpen,
  editShortlist,
  readOpen,
  type ShortlistKey,
  type ShortlistRow,
} from './rows.ts';

export interface ShortlistRequest {
  filter?: DomainFilter | null;
  scanners: string[];
  limit: number;
}

type Parts = FeederParts & { search: Search; scans: Scans };

const MATCHING_SECONDS = 50;

/** Scans of all that a filter matched when they were asked for. Each is private to its user. */
export class Shortlists {
  readonly feeder: ShortlistFeeder;
  readonly #parts: Parts;
  readonly #userTurns = new KeyedMutex();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.feeder = new ShortlistFeeder(parts);
  }

  async estimate(viewer: Viewer, request: ShortlistRequest): Promise<ShortlistEstimate> {
    requireUnconfined(viewer);
    const scanners = this.#check(request);
    const { value, isExact } = await this.#parts.search.count(viewer, request.filter ?? null);
    return this.#estimate(viewer, scanners, Math.min(value, request.limit), isExact);
  }

  async start(
    viewer: Viewer,
    request: ShortlistRequest,
  ): Promise<{ shortlistScan: ShortlistScan; estimate: ShortlistEstimate }> {
    requireWriter(viewer);
    const scanners = this.#check(request);
    return this.#userTurns.run(viewer.id, async () => {
      await this.#makeRoom(viewer.id);
      const names = await this.#matches(viewer, request);
      if (names.length === 0)
        throw new Refusal('NOT_FOUND', 'No domain matches the filter.', ['input', 'filter']);
      const estimate = await this.#estimate(viewer, scanners, names.length, true);
      if (names.length > (estimate.scansLeft ?? Infinity)) {
        const message = `Your plan has ${estimate.scansLeft} scans left today, and this takes ${names.length}. Lower the limit.`;
        throw new Refusal('LIMIT_EXCEEDED', message, ['input', 'limit']);
      }
      return { shortlistScan: await this.#open(viewer.id, names, scanners), estimate };
    });
  }

  async get(viewer: Viewer, id: string): Promise<ShortlistScan | null> {
    if (!isUuid(id) || viewer.group !== null) return null;
    const row = await getRow(this.#parts.store, shortlistScans, { uid: viewer.id, id });
    return row?.state ? this.#view(id, row) : null;
  }

  /** Newest first. */
  async list(viewer: Viewer, request: PageRequest): Promise<Page<ShortlistScan>> {
    requireUnconfined(viewer);
    const paging = new Paging('shortlists', request);
    const [lastId = '', lastTime] = paging.after ?? [];
    const isLater = ({ id, requestedAt }: ShortlistScan): boolean =>
      (requestedAt.getTime() - (lastTime ?? Infinity) || lastId.localeCompare(id)) < 0;
    const found = (await this.#newestFirst(viewer.id)).filter(isLater);
    return paging.page(found, ({ id, requestedAt }) => [id, requestedAt.getTime()]);
  }

  /** What has been found stays. A shortlist that is over is returned as it is. */
  async cancel(viewer: Viewer, id: string): Promise<ShortlistScan> {
    requireWriter(viewer);
    const row = isUuid(id) ? await this.#cancel({ uid: viewer.id, id }) : null;
    if (row) return this.#view(id, row);
    throw new Refusal('NOT_FOUND', `You have no shortlist scan with the id ${quote(id)}.`, ['id']);
  }

  async *allOf(uid: string): AsyncGenerator<ShortlistScan> {
    for await (const row of rowsOf(this.#parts.store, shortlistScans, { uid }))
      if (row.state) yield this.#view(row.id, row);
  }

  async deleteAllOf(uid: string): Promise<void> {
    for await (const { id, state } of this.allOf(uid)) {
      if (isOpen(state)) await this.#cancel({ uid, id });
      await this.#delete({ uid, id });
    }
  }

  async #delete(key: ShortlistKey): Promise<void> {
    await this.feeder.close(key);
    await removeRow(this.#parts, shortlistScans, key);
  }

  async #cancel(key: ShortlistKey): Promise<ShortlistRow | null> {
    const { store, clock } = this.#parts;
    const row = await editShortlist(store, key, ({ state }) =>
      isOpen(state) ? { state: 'CANCELLED', finished_at: new Date(clock.now()) } : null,
    );
    if (row) await this.feeder.withdraw(key, row);
    return row;
  }

  /** Gives the scanners with those that they need. */
  #check({ scanners, limit }: ShortlistRequest): string[] {
    const { scans, runner } = this.#parts;
    if (limit < 1 || limit > SHORTLIST_LIMITS.domains)
      throw new Refusal('INVALID', `limit must be from 1 to ${SHORTLIST_LIMITS.domains}, not ${limit}.`, [
        'input',
        'limit',
      ]);
    if (scanners.length === 0)
      throw new Refusal('INVALID', 'Name at least one scanner.', ['input', 'scanners']);
    const chosen = scans.choose(scanners, false);
    for (const [index, given] of scanners.entries()) {
      const name = given.trim().toLowerCase();
      const reason = runner.unavailableReason(name);
      if (reason)
        throw new Refusal('NOT_CONFIGURED', `${name} cannot run here. ${reason}`, [
          'input',
          'scanners',
          String(index),
        ]);
    }
    return chosen;
  }

  async #estimate(
    viewer: Viewer,
    scanners: string[],
    domains: number,
    isExact: boolean,
  ): Promise<ShortlistEstimate> {
    const scansLeft = (await this.#parts.quotas.left(viewer)).scans.left;
    return { domains, isExact, scanners, seconds: this.#seconds(scanners, domains), scansLeft };
  }

  #seconds(names: string[], domains: number): number {
    const { runner, settings } = this.#parts;
    return estimateSeconds(
      runner.scanners.filter(({ name }) => names.includes(name)),
      domains,
      settings.concurrency,
    );
  }

  async #newestFirst(uid: string): Promise<ShortlistScan[]> {
    const all = await Array.fromAsync(this.allOf(uid));
    return all.sort((a, b) => b.requestedAt.getTime() - a.requestedAt.getTime() || a.id.localeCompare(b.id));
  }

  async #makeRoom(uid: string): Promise<void> {
    const { open, openPerUser, keptPerUser } = SHORTLIST_LIMITS;
    const own = await this.#newestFirst(uid);
    if (own.filter(({ state }) => isOpen(state)).length >= openPerUser)
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `You have ${openPerUser} unfinished shortlist scans. Wait for one, or cancel it.`,
      );
    if ((await readOpen(this.#parts.store)).length >= open)
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `The server has ${open} unfinished shortlist scans. Try again later.`,
      );
    for (const { id, state } of own.slice(keptPerUser - 1))
      if (!isOpen(state)) await this.#delete({ uid, id });
  }

  #matches(viewer: Viewer, { filter, limit }: ShortlistRequest): Promise<string[]> {
    const message = `Finding the matches took over ${MATCHING_SECONDS} s. Lower the limit, or add a selective condition.`;
    const overdue = (): Refusal => new Refusal('LIMIT_EXCEEDED', message, ['input', 'filter']);
    return withDeadline(
      new AbortController().signal,
      MATCHING_SECONDS * SECOND_MS,
      overdue,
      async (signal) => {
        const names: string[] = [];
        for await (const batch of this.#parts.search.matches(viewer, filter ?? null, { signal }))
          if (names.push(...batch) >= limit) break;
        return names.slice(0, limit);
      },
    );
  }

  async #open(uid: string, names: string[], scanners: string[]): Promise<ShortlistScan> {
    const { store, clock, versions } = this.#parts;
    const key = { uid, id: randomUUID() };
    const options = { version: versions.next(), ttlSeconds: SHORTLIST_TTL_SECONDS };
    for (let start = 0; start < names.length; start += BLOCK_NAMES) {
      const block = { id: key.id, block: start / BLOCK_NAMES };
      await store.patch(shortlistNames, block, { names: names.slice(start, start + BLOCK_NAMES) }, options);
    }
    const row: ShortlistRow = {
      ...{ state: 'QUEUED', scanners, total: names.length, position: 0, in_flight: [], is_queued: true },
      ...{ succeeded: 0, failed: 0, skipped: 0, stop_reason: null },
      ...{ requested_at: new Date(clock.now()), started_at: null, finished_at: null },
    };
    await updateRow(store, shortlistScans, key, (held) => (held ? null : row), SHORTLIST_TTL_SECONDS);
    await editOpen(store, (keys) => [...keys.filter(({ id }) => id !== key.id), key]);
    await wakeJob(store, SHORTLIST_JOB);
    return this.#view(key.id, row);
  }

  #view(id: string, row: ShortlistRow): ShortlistScan {
    const [total, succeeded, failed, skipped] = [
      row.total ?? 0,
      row.succeeded ?? 0,
      row.failed ?? 0,
      row.skipped ?? 0,
    ];
    const [scanned, remaining] = [succeeded + failed, total - succeeded - failed - skipped];
    const secondsLeft =
      scanned > 0 && row.started_at
        ? Math.ceil(((this.#parts.clock.now() - row.started_at.getTime()) / SECOND_MS / scanned) * remaining)
        : this.#seconds(row.scanners, remaining);
    return {
      ...{ id, scanners: row.scanners, total, succeeded, failed, skipped, remaining },
      state: row.state ?? 'CANCELLED',
      secondsLeft: isOpen(row.state) ? secondsLeft : null,
      stopReason: row.stop_reason,
      requestedAt: row.requested_at ?? new Date(0),
      finishedAt: row.finished_at,
    };
  }
}
