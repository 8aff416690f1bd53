import { createHash } from 'node:crypto';

const TIME_DIGITS = 9;

/** Sorts as the times do. */
export function timeCode(time: number): string {
  return time.toString(36).padStart(TIME_DIGITS, '0');
}

/** An id that sorts by time, and is the same whenever it is made from the same parts. */
export function timedId(time: number, ...parts: unknown[]): string {
  return timeCode(time) + createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);
}

export function isTimedId(text: string): boolean {
  return /^[0-9a-z]{9}[0-9a-f]{20}$/.test(text);
}

export function timeOf(id: string): number {
  return parseInt(id.slice(0, TIME_DIGITS), 36);
}
