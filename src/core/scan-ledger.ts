import { type Clock, DAY_MS } from '../model/clock.ts';
import type { Attempt } from '../model/outcome.ts';
import { isOver, type Scan, type ScanState, type ScanStep } from '../model/scan.ts';
import { type Unrevised, updateRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { scans } from '../datasources/tables/work.ts';
import type { Updates } from './updates.ts';

export const SCAN_RETENTION_MS = 90 * DAY_MS;

type ScanRow = Unrevised<typeof scans>;

function stateOf(steps: ScanStep[]): ScanState {
  if (steps.some(({ state }) => state === 'CANCELLED')) return 'CANCELLED';
  if (steps.every(({ state }) => state === 'FINISHED')) return 'FINISHED';
  return steps.every(({ state }) => state === 'QUEUED') ? 'QUEUED' : 'RUNNING';
}

function toScan(id: string, row: ScanRow | null): Scan | null {
  if (!row?.uid || !row.domain || !row.requested_at) return null;
  const { uid, domain, url, steps, requested_at, finished_at } = row;
  const state = stateOf(steps);
  return {
    id,
    userId: uid,
    domainName: domain,
    url,
    state,
    steps,
    requestedAt: requested_at,
    finishedAt: finished_at,
  };
}

/** The record of each scan and its steps. A step that is over never changes, whoever writes late. */
export class ScanLedger {
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #updates: Updates;

  constructor({ store, clock, updates }: { store: Store; clock: Clock; updates: Updates }) {
    this.#store = store;
    this.#clock = clock;
    this.#updates = updates;
  }

  async open(
    id: string,
    userId: string,
    domain: string,
    scanners: string[],
    url: string | null = null,
  ): Promise<Scan> {
    const row: ScanRow = {
      uid: userId,
      domain,
      url,
      steps: scanners.map((scanner) => ({
        scanner,
        state: 'QUEUED',
        outcome: null,
        reasonCode: null,
        reason: null,
      })),
      requested_at: new Date(this.#clock.now()),
      finished_at: null,
    };
    await updateRow(
      this.#store,
      scans,
      { id },
      (current) => (current ? null : row),
      SCAN_RETENTION_MS / 1000,
    );
    return toScan(id, row) as Scan;
  }

  async getMany(ids: string[]): Promise<(Scan | null)[]> {
    const keys = ids.map((id) => ({ id }));
    return (await this.#store.getMany(scans, keys)).map((row, index) => toScan(ids[index] ?? '', row));
  }

  /** Finishes those of `scanners` that have an attempt, and puts the rest in `state`. */
  report(
    id: string,
    scanners: string[],
    attempts: ReadonlyMap<string, Attempt>,
    state: 'QUEUED' | 'RUNNING',
  ): Promise<Scan | null> {
    return this.#editOpenSteps(id, (step) => {
      if (!scanners.includes(step.scanner)) return step;
      const attempt = attempts.get(step.scanner);
      if (attempt === undefined) return { ...step, state };
      const { outcome, reasonCode, reason } = attempt;
      return { ...step, state: 'FINISHED', outcome, reasonCode, reason };
    });
  }

  cancel(id: string): Promise<Scan | null> {
    return this.#editOpenSteps(id, (step) => ({ ...step, state: 'CANCELLED' }));
  }

  async #editOpenSteps(id: string, edit: (step: ScanStep) => ScanStep): Promise<Scan | null> {
    const editRow = (current: ScanRow | null): ScanRow | null => {
      if (current === null) return null;
      const steps = current.steps.map((step) => (isOver(step.state) ? step : edit(step)));
      if (steps.every(({ state }, index) => state === current.steps[index]?.state)) return null;
      return { ...current, steps, finished_at: isOver(stateOf(steps)) ? new Date(this.#clock.now()) : null };
    };
    const row = await updateRow(this.#store, scans, { id }, editRow, SCAN_RETENTION_MS / 1000);
    this.#updates.announce(`scan:${id}`);
    return toScan(id, row);
  }
}
