import { rowsOf } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import type { DomainFacts, FactColumn } from '../datasources/tables/domains-processed.ts';
import { auditFigures, auditSnapshots } from '../datasources/tables/history.ts';
import { type Clock, DAY_MS } from '../model/clock.ts';
import { type Metric, scannerOf } from '../model/metrics.ts';
import type { Page, PageRequest } from '../model/page.ts';
import { type Bucket, type DateRange, refuseReversed, Series, type SeriesPoint } from '../model/series.ts';
import { Paging } from './paging.ts';

/** No audit is older, so a range without a start has an end. */
const EARLIEST = Date.UTC(2020, 0);
const DEFAULT_SERIES_MS = 30 * DAY_MS;

/** Oldest first. */
export function yearsOf(from: number, to: number): number[] {
  const [first, last] = [new Date(Math.max(from, EARLIEST)).getUTCFullYear(), new Date(to).getUTCFullYear()];
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}

/** A target's successful audits. Callers pass only targets that the viewer may see. */
export class AuditHistory {
  readonly #parts: { store: Store; clock: Clock };

  constructor(parts: { store: Store; clock: Clock }) {
    this.#parts = parts;
  }

  /** Newest first. */
  async audits(
    target: string,
    scanner: string,
    columns: readonly FactColumn[],
    request: DateRange & PageRequest,
  ): Promise<Page<{ at: Date; facts: Partial<DomainFacts> }>> {
    refuseReversed(request);
    const paging = new Paging(['audits', target, scanner], request);
    const to = Math.min(request.to?.getTime() ?? Infinity, Math.max(0, paging.after?.[1] ?? Infinity));
    const times = await this.times(target, scanner, request.from?.getTime() ?? 0, to, paging.limit + 1);
    const keys = times.map((at) => ({ target, scanner, at }));
    const rows = await this.#parts.store.getMany(auditSnapshots, keys, columns as never[]);
    const audits = times.flatMap((at, index) => (rows[index] ? [{ at, facts: rows[index] }] : []));
    return paging.page(audits, ({ at }) => [scanner, at.getTime()]);
  }

  /** When the newest audits of a range began. */
  async times(target: string, scanner: string, from: number, to: number, limit: number): Promise<Date[]> {
    const after = { at: new Date(this.#capped(to)) };
    const times: Date[] = [];
    for (const year of yearsOf(from, after.at.getTime()).reverse()) {
      if (times.length === limit) break;
      const options = { after, descending: true, limit: limit - times.length };
      const rows = await this.#parts.store.range(auditFigures, { target, scanner, year }, options);
      times.push(...rows.map(({ at }) => at).filter((at) => at.getTime() >= from));
    }
    return times;
  }

  async series(target: string, metric: Metric, bucket: Bucket, range: DateRange): Promise<SeriesPoint[]> {
    const { store, clock } = this.#parts;
    const to = range.to?.getTime() ?? clock.now() + 1;
    const from = range.from?.getTime() ?? to - DEFAULT_SERIES_MS;
    refuseReversed({ from: new Date(from), to: new Date(to) });
    const series = new Series(bucket, from, to);
    for (const year of yearsOf(from, this.#capped(to))) {
      const partition = { target, scanner: scannerOf(metric), year };
      for await (const { at, figures } of rowsOf(store, auditFigures, partition, {
        at: new Date(from - 1),
      })) {
        if (at.getTime() >= to) break;
        series.add(at, figures[metric]);
      }
    }
    return series.points();
  }

  /** A day's leeway, for a process whose clock runs ahead. */
  #capped(to: number): number {
    return Math.min(to, this.#parts.clock.now() + DAY_MS);
  }
}
