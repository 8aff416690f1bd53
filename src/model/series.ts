import { DAY_MS, HOUR_MS } from './clock.ts';
import { Refusal } from './errors.ts';

export const BUCKETS = ['HOUR', 'DAY', 'WEEK', 'MONTH'] as const;
export type Bucket = (typeof BUCKETS)[number];

export const MAX_BUCKETS = 2000;

/** From `from`, up to but not including `to`. */
export interface DateRange {
  from?: Date | null;
  to?: Date | null;
}

export interface SeriesPoint {
  at: Date;
  value: number | null;
  min: number | null;
  max: number | null;
  count: number;
}

const LENGTH_MS = { HOUR: HOUR_MS, DAY: DAY_MS, WEEK: 7 * DAY_MS };
const FIRST_MONDAY = 4 * DAY_MS;

/** The start of the bucket that holds `time`, or of one so many later. In UTC, with weeks from Monday. */
function startOf(bucket: Bucket, time: number, later = 0): number {
  const date = new Date(time);
  if (bucket === 'MONTH') return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + later);
  return FIRST_MONDAY + (Math.floor((time - FIRST_MONDAY) / LENGTH_MS[bucket]) + later) * LENGTH_MS[bucket];
}

/** A point for every bucket of a range, so that a bucket with no successful audit shows as a gap. */
export class Series {
  readonly #bucket: Bucket;
  readonly #values = new Map<number, number[]>();

  constructor(bucket: Bucket, from: number, to: number) {
    this.#bucket = bucket;
    for (let start = startOf(bucket, from); start < to; start = startOf(bucket, start, 1)) {
      if (this.#values.set(start, []).size <= MAX_BUCKETS) continue;
      const message = `A series has up to ${MAX_BUCKETS} points. Choose a longer bucket or a shorter range.`;
      throw new Refusal('LIMIT_EXCEEDED', message, ['bucket']);
    }
  }

  add(at: Date, value: number | undefined): void {
    if (value !== undefined) this.#values.get(startOf(this.#bucket, at.getTime()))?.push(value);
  }

  points(): SeriesPoint[] {
    return Array.from(this.#values, ([start, values]) => {
      const point = { at: new Date(start), count: values.length };
      if (values.length === 0) return { ...point, value: null, min: null, max: null };
      const value = values.reduce((sum, next) => sum + next) / values.length;
      return { ...point, value, min: Math.min(...values), max: Math.max(...values) };
    });
  }
}

export function refuseReversed({ from, to }: DateRange): void {
  if (from && to && from > to) throw new Refusal('INVALID', 'from is later than to.', ['from']);
}
