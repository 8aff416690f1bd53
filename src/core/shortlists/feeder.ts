import { getRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { shortlistNames, shortlistScans } from '../../datasources/tables/shortlists.ts';
import { scans as scanRows } from '../../datasources/tables/work.ts';
import type { Clock, Versions } from '../../model/clock.ts';
import { Refusal } from '../../model/errors.ts';
import { isOver, type Scan } from '../../model/scan.ts';
import type { Settings } from '../../model/settings.ts';
import { isOpen } from '../../model/shortlist.ts';
import type { Accounts } from '../accounts.ts';
import { erasedIn } from '../erasure/erased.ts';
import { removeRow } from '../erasure/remove-row.ts';
import type { Quotas } from '../plans/quotas.ts';
import type { Runner } from '../runner.ts';
import type { ScanLedger } from '../scan-ledger.ts';
import type { Suppressions } from '../suppressions.ts';
import { usesBrowser, windowOf } from './pace.ts';
import {
  BLOCK_NAMES,
  editOpen,
  editShortlist,
  namesAt,
  readOpen,
  scanIdOf,
  type ShortlistKey,
  type ShortlistRow,
} from './rows.ts';

export interface FeederParts {
  store: Store;
  clock: Clock;
  versions: Versions;
  settings: Pick<Settings, 'concurrency'>;
  runner: Runner;
  ledger: ScanLedger;
  accounts: Accounts;
  suppressions: Suppressions;
  quotas: Quotas;
}

/** A crash can come between opening a scan and queueing it, or between its two lanes. */
async function hasReachedQueue(runner: Runner, { id, domainName, steps }: Scan): Promise<boolean> {
  if (steps.every(({ state }) => state !== 'QUEUED')) return true;
  const queued = (await runner.pendingRequests(domainName)).flatMap(({ scanId, scanners }) =>
    scanId === id ? scanners : [],
  );
  return steps.every(({ state, scanner }) => state !== 'QUEUED' || queued.includes(scanner));
}

/** Feeds shortlists to the queue a window at a time. Any step can be repeated after a crash. */
export class ShortlistFeeder {
  readonly #parts: FeederParts;

  constructor(parts: FeederParts) {
    this.#parts = parts;
  }

  /** One step for each user's oldest shortlist in each lane. Null once none is open; else how many domains it queued. */
  async step(): Promise<number | null> {
    const { store, runner, settings } = this.#parts;
    const keys = await readOpen(store);
    if (keys.length === 0) return null;
    const rows = await store.getMany(shortlistScans, keys);
    const served = new Set<string>();
    let queued = 0;
    for (const [index, key] of keys.entries()) {
      const row = rows[index];
      if (!row || !isOpen(row.state)) {
        await this.close(key);
        continue;
      }
      const scanners = runner.scanners.filter(({ name }) => row.scanners.includes(name));
      const turn = `${key.uid} ${usesBrowser(scanners)}`;
      if (!served.has(turn))
        queued += await this.#advance(key, row, windowOf(scanners, settings.concurrency));
      served.add(turn);
    }
    return queued;
  }

  /** Withdraws whatever an ended shortlist has in the queue. */
  async withdraw(key: ShortlistKey, { in_flight: positions }: ShortlistRow): Promise<void> {
    const { store, ledger, runner } = this.#parts;
    const withdrawOne = async (name: string, index: number): Promise<void> => {
      const scanId = scanIdOf(key.id, positions[index] ?? 0);
      await ledger.cancel(scanId);
      if (name) await runner.withdraw(name, scanId);
    };
    await Promise.all((await namesAt(store, key.id, positions)).map(withdrawOne));
  }

  /** Only the job and the end of an account call this, so no step can queue more after it. */
  async close(key: ShortlistKey): Promise<void> {
    const { store, versions } = this.#parts;
    const row = await getRow(store, shortlistScans, key);
    if (row) await this.withdraw(key, row);
    await this.#forget(key, row?.in_flight ?? []);
    for (let block = 0; block * BLOCK_NAMES < (row?.total ?? 0); block++)
      await store.delete(shortlistNames, { id: key.id, block }, versions.next());
    await editOpen(store, (keys) => keys.filter(({ id }) => id !== key.id));
  }

  async #advance(key: ShortlistKey, row: ShortlistRow, window: number): Promise<number> {
    const { store, clock } = this.#parts;
    if (!row.is_queued) return this.#queue(key, row);
    const next = await this.#tally(key, row);
    const added = next.stop_reason === null ? await this.#fill(key, next, window) : 0;
    const isDone = next.in_flight.length === 0 && (next.position === next.total || next.stop_reason !== null);
    const isSame = next.position === row.position && next.in_flight.length === row.in_flight.length;
    if (isSame && !isDone && next.stop_reason === row.stop_reason) return 0;

    const now = new Date(clock.now());
    next.state = !isDone ? 'RUNNING' : next.stop_reason === null ? 'FINISHED' : 'STOPPED';
    const changes = {
      ...next,
      is_queued: added === 0,
      started_at: row.started_at ?? now,
      finished_at: isDone ? now : null,
    };
    // A cancel, or a process that took the job over, may have come between.
    const isAsRead = (held: ShortlistRow): boolean =>
      isOpen(held.state) && held.position === row.position && held.in_flight.length === row.in_flight.length;
    const saved = await editShortlist(store, key, (held) => (isAsRead(held) ? changes : null));
    await this.#forget(
      key,
      row.in_flight.filter((position) => !saved?.in_flight.includes(position)),
    );
    return saved && isOpen(saved.state) && !saved.is_queued ? this.#queue(key, saved) : 0;
  }

  /** No list leads to a shortlist's scans, so they would outlast their account. */
  async #forget({ id }: ShortlistKey, positions: number[]): Promise<void> {
    await Promise.all(
      positions.map((position) => removeRow(this.#parts, scanRows, { id: scanIdOf(id, position) })),
    );
  }

  /** The row once the scans that are over have been counted. */
  async #tally({ id }: ShortlistKey, row: ShortlistRow): Promise<ShortlistRow> {
    const { store, ledger } = this.#parts;
    const scans = await ledger.getMany(row.in_flight.map((position) => scanIdOf(id, position)));
    const erased = await erasedIn(store);
    const next: ShortlistRow = { ...row, in_flight: [] };
    for (const [index, position] of row.in_flight.entries()) {
      const scan = scans[index];
      const isGone = !scan || scan.state === 'CANCELLED' || erased.hasDomain(scan.domainName);
      const count = isGone
        ? 'skipped'
        : scan.steps.every(({ outcome }) => outcome === 'OK')
          ? 'succeeded'
          : 'failed';
      if (isGone || isOver(scan.state)) next[count] = (next[count] ?? 0) + 1;
      else next.in_flight.push(position);
    }
    return next;
  }

  /** Moves names into the window, as far as the plan allows, and tells how many. */
  async #fill({ uid, id }: ShortlistKey, next: ShortlistRow, window: number): Promise<number> {
    const { store, accounts, quotas, suppressions } = this.#parts;
    const start = next.position ?? 0;
    const room = Math.min(window - next.in_flight.length, (next.total ?? 0) - start);
    if (room <= 0) return 0;
    try {
      const user = await accounts.find(uid);
      if (user === null) throw new Refusal('NOT_FOUND', 'Its account is gone.');
      // With none left, taking one gives the plan's own refusal.
      const length = Math.max(1, Math.min(room, (await quotas.left(user)).scans.left ?? Infinity));
      const positions = Array.from({ length }, (_, index) => start + index);
      const [names, erased] = await Promise.all([namesAt(store, id, positions), erasedIn(store)]);
      const nameAt = (position: number): string => names[position - start] ?? '';
      const present = positions.filter((position) => nameAt(position) && !erased.hasDomain(nameAt(position)));
      const wanted = await suppressions.without(uid, present, nameAt);
      await quotas.takeScans(user, wanted.length);
      next.position = start + length;
      next.skipped = (next.skipped ?? 0) + length - wanted.length;
      next.in_flight.push(...wanted);
      return wanted.length;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      next.stop_reason = error.message;
      return 0;
    }
  }

  async #queue(key: ShortlistKey, { in_flight: positions, scanners }: ShortlistRow): Promise<number> {
    const { store, ledger, runner } = this.#parts;
    const ids = positions.map((position) => scanIdOf(key.id, position));
    const [names, scans] = await Promise.all([namesAt(store, key.id, positions), ledger.getMany(ids)]);
    const queueOne = async (scanId: string, index: number): Promise<boolean> => {
      const [name, scan] = [names[index], scans[index]];
      if (!name || (scan && (await hasReachedQueue(runner, scan)))) return false;
      const { requestedAt, steps } = scan ?? (await ledger.open(scanId, key.uid, name, scanners));
      const open = steps.filter(({ state }) => !isOver(state)).map(({ scanner }) => scanner);
      await runner.request(name, { scanId, userId: key.uid, scanners: open, requestedAt });
      return true;
    };
    const queued = (await Promise.all(ids.map(queueOne))).filter(Boolean).length;
    await editShortlist(store, key, () => ({ is_queued: true }));
    return queued;
  }
}
