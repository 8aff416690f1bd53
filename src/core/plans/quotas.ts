import { randomUUID } from 'node:crypto';
import { getRow, type Unrevised, updateRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { dailyUsage } from '../../datasources/tables/plans.ts';
import { domainChecks } from '../../datasources/tables/results.ts';
import type { User } from '../../model/account.ts';
import { type Clock, DAY_MS, MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import { quote, Refusal } from '../../model/errors.ts';
import { type Allowance, allowance, MAX_PAGES_PER_DOMAIN, type Plan } from '../../model/plan.ts';
import type { PlanBook } from './plan-book.ts';

const HOLD_MS = 2 * MINUTE_MS;
const MAX_CHECKS = 100;
const KEPT_SECONDS = (2 * DAY_MS) / SECOND_MS;

const METERS = {
  scans: { limit: 'scansPerDay', noun: 'scans' },
  export_rows: { limit: 'exportRowsPerDay', noun: 'exported rows' },
} as const;
type Meter = keyof typeof METERS;
type Starts = 'domain_starts' | 'page_starts';
type Day = Record<Meter | Starts | 'day', number> & { scan_holds: Record<string, Date> };
type Spender = Pick<User, 'id'>;

export interface DailyAllowances {
  scans: Allowance;
  exportRows: Allowance;
  resetsAt: Date;
}

/** A process whose clock lags never takes the row back to yesterday. */
function today(row: Unrevised<typeof dailyUsage> | null, now: number): Day {
  const day = Math.floor(now / DAY_MS);
  if (!row?.day || row.day < day)
    return { day, scans: 0, export_rows: 0, domain_starts: 0, page_starts: 0, scan_holds: {} };
  const holds = Object.entries(row.scan_holds).filter(([, until]) => until.getTime() > now);
  return {
    day: row.day,
    scans: row.scans ?? 0,
    export_rows: row.export_rows ?? 0,
    domain_starts: row.domain_starts ?? 0,
    page_starts: row.page_starts ?? 0,
    scan_holds: Object.fromEntries(holds),
  };
}

function allowanceOf(day: Day, meter: Meter, plan: Plan | null): Allowance {
  const held = meter === 'scans' ? Object.keys(day.scan_holds).length : 0;
  return allowance(day[meter] + held, plan?.[METERS[meter].limit] ?? null);
}

function requireRoom(day: Day, meter: Meter, plan: Plan, count: number): void {
  const { left, limit } = allowanceOf(day, meter, plan);
  if (left === null || count <= left) return;
  throw new Refusal(
    'LIMIT_EXCEEDED',
    `The plan ${quote(plan.name)} allows ${limit} ${METERS[meter].noun} a day. This needs ${count}, and ${left} are left until midnight UTC.`,
  );
}

export function tooManyStarts(plan: Plan | null, name: string, field: string[]): Refusal {
  const message = `Today you have started to track as much as the plan ${quote(plan?.name ?? '')} holds, and used its scans. ${quote(name)} must wait until midnight UTC.`;
  return new Refusal('LIMIT_EXCEEDED', message, field);
}

/** What a plan allows each UTC day. For a user without a plan, nothing is counted. */
export class Quotas {
  readonly #parts: { store: Store; clock: Clock; book: PlanBook };

  constructor(parts: { store: Store; clock: Clock; book: PlanBook }) {
    this.#parts = parts;
  }

  async left({ id: uid }: Spender): Promise<DailyAllowances> {
    const { store, clock, book } = this.#parts;
    const plan = await book.planOf(uid);
    const day = today(plan && (await getRow(store, dailyUsage, { uid })), clock.now());
    return {
      scans: allowanceOf(day, 'scans', plan),
      exportRows: allowanceOf(day, 'export_rows', plan),
      resetsAt: new Date((day.day + 1) * DAY_MS),
    };
  }

  /** Null is no limit. */
  async scansLeft(viewer: Spender): Promise<number | null> {
    return (await this.left(viewer)).scans.left;
  }

  /** Null is no limit. */
  async exportRowsLeft(viewer: Spender): Promise<number | null> {
    return (await this.left(viewer)).exportRows.left;
  }

  /** Takes all of them, or throws a Refusal and takes none. */
  takeScans(viewer: Spender, count: number): Promise<void> {
    return this.#take(viewer.id, 'scans', count);
  }

  /** Takes all of them, or throws a Refusal and takes none. */
  takeExportRows(viewer: Spender, count: number): Promise<void> {
    return this.#take(viewer.id, 'export_rows', count);
  }

  /** Charges one scan if `open` succeeds. Meanwhile the scan is only held, so that a crash gives it back. */
  async spendScan<T>({ id: uid }: Spender, open: () => Promise<T>): Promise<T> {
    const { book, clock } = this.#parts;
    const plan = await book.planOf(uid);
    if (plan === null) return open();
    const hold = randomUUID();
    await this.#edit(uid, (day) => {
      if (hold in day.scan_holds) return null;
      requireRoom(day, 'scans', plan, 1);
      return { ...day, scan_holds: { ...day.scan_holds, [hold]: new Date(clock.now() + HOLD_MS) } };
    });
    let cost = 0;
    try {
      const opened = await open();
      cost = 1;
      return opened;
    } finally {
      await this.#edit(uid, (day) => {
        const { [hold]: held, ...others } = day.scan_holds;
        return held ? { ...day, scans: day.scans + cost, scan_holds: others } : null;
      });
    }
  }

  /**
   * Tracking a target brings it a scan, so swapping targets would get round the limit. As many as the plan
   * holds are free each day, and each further one costs a scan. Gives those for which none is left.
   */
  async takeStarts(uid: string, plan: Plan | null, kind: Starts, targets: string[]): Promise<Set<string>> {
    if (plan?.scansPerDay == null || plan.trackedDomains === null || targets.length === 0) return new Set();
    const free =
      plan.trackedDomains * (kind === 'page_starts' ? (plan.pagesPerDomain ?? MAX_PAGES_PER_DOMAIN) : 1);
    const due = await this.#notScannedLately(targets);
    let granted = 0;
    await this.#edit(uid, (day) => {
      const gratis = Math.min(due.length, Math.max(0, free - day[kind]));
      const paid = Math.min(due.length - gratis, allowanceOf(day, 'scans', plan).left ?? 0);
      granted = gratis + paid;
      return { ...day, [kind]: day[kind] + gratis, scans: day.scans + paid };
    });
    return new Set(due.slice(granted));
  }

  async deleteAllOf(uid: string): Promise<void> {
    await updateRow(this.#parts.store, dailyUsage, { uid }, (row) => row && today(null, 0), 1);
  }

  /** Goes by the audit, which is the costly part of a scan. */
  async #notScannedLately(targets: string[]): Promise<string[]> {
    const { store, clock } = this.#parts;
    const checks = await store.getPartitions(
      domainChecks,
      targets.map((domain) => ({ domain })),
      MAX_CHECKS,
    );
    const since = clock.now() - DAY_MS;
    return targets.filter(
      (_, index) =>
        !checks[index]?.some(
          ({ scanner, checked_at }) => scanner === 'lighthouse' && Number(checked_at) > since,
        ),
    );
  }

  async #take(uid: string, meter: Meter, count: number): Promise<void> {
    if (!Number.isSafeInteger(count) || count < 0)
      throw new RangeError(`Cannot take ${count} ${METERS[meter].noun}`);
    const plan = count === 0 ? null : await this.#parts.book.planOf(uid);
    if (plan === null) return;
    await this.#edit(uid, (day) => {
      requireRoom(day, meter, plan, count);
      return { ...day, [meter]: day[meter] + count };
    });
  }

  async #edit(uid: string, edit: (day: Day) => Day | null): Promise<void> {
    const { store, clock } = this.#parts;
    await updateRow(store, dailyUsage, { uid }, (row) => edit(today(row, clock.now())), KEPT_SECONDS);
  }
}
