import { HOUR_MS, SECOND_MS } from './clock.ts';
import type { SiteStatus } from './findings.ts';

const MAX_HOLD_HOURS = 24;
/** The next probe may wait in the queue. */
const LEEWAY = 1.25;

/** How long one probe's result stands, when no other follows it. */
export function holdMs(refreshHours = MAX_HOLD_HOURS): number {
  return Math.min(refreshHours, MAX_HOLD_HOURS) * LEEWAY * HOUR_MS;
}

export function monthStart(time: number): number {
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth());
}

export interface StatusSpan {
  status: SiteStatus | null;
  from: number;
  until: number;
}

export interface Uptime {
  upSeconds: number;
  downSeconds: number;
  unmeasuredSeconds: number;
  /** Of the measured time; null when there is none. */
  uptimePercent: number | null;
}

export function uptime(upSeconds: number, downSeconds: number, allSeconds: number): Uptime {
  const measured = upSeconds + downSeconds;
  // Rounded down, so that a site that was down never shows 100.
  const uptimePercent = measured === 0 ? null : Math.floor((upSeconds * 100_000) / measured) / 1000;
  return { upSeconds, downSeconds, unmeasuredSeconds: allSeconds - measured, uptimePercent };
}

/** `spans` are oldest first. Time behind a bot challenge, or in no span, is not measured. */
export function uptimeOf(spans: readonly StatusSpan[], from: number, to: number): Uptime {
  const second = (time: number): number => Math.floor(Math.min(Math.max(time, from), to) / SECOND_MS);
  const seconds = { UP: 0, DOWN: 0, BLOCKED: 0 };
  for (const [index, span] of spans.entries()) {
    const end = Math.min(span.until, spans[index + 1]?.from ?? Infinity);
    if (span.status && end > span.from) seconds[span.status] += second(end) - second(span.from);
  }
  return uptime(seconds.UP, seconds.DOWN, second(to) - second(from));
}
