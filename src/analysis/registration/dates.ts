import { MINUTE_MS } from '../../model/clock.ts';

/** How to read 05/11/2031. */
export type DateOrder = 'day-first' | 'month-first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = `(?<month>${MONTHS.join('|')})[a-z]{0,6}`;
const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>\d{4})`;
const UNAMBIGUOUS = [
  String.raw`${YEAR}[-./] ?(?<month>\d{1,2})[-./] ?${DAY}`,
  String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)`,
  `${YEAR}[- ]${MONTH}[- ]${DAY}`,
  `${DAY}[-./ ]${MONTH}[-./, ]{1,2}${YEAR}`,
  String.raw`${MONTH}\.? ${DAY},? (?:[\d:]{5,8} (?:[a-z]{3,4} )?)?${YEAR}`,
  // Nobody writes the month first with dots.
  String.raw`${DAY}\. ?(?<month>\d{1,2})\. ?${YEAR}`,
].map((form) => new RegExp(String.raw`^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?${form}(?!\d)`, 'i'));
const AMBIGUOUS = /^(\d{1,2})[-/](\d{1,2})[-/](\d{4})(?!\d)/;
const TIME = /(?<![\d:+-])([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?(?: ?([ap])m\b)?(.*)/i;
const OFFSET = /^ ?\(?(?:utc|gmt)? ?([+-])(\d{1,2}):?(\d\d)?(?!\d)/i;
const ZONE_HOURS = new Map(
  Object.entries({ jst: 9, kst: 9, hkt: 8, msk: 3, eet: 2, eest: 3, cet: 1, cest: 2, clt: -4, clst: -3 }),
);
// The first names date from 1985. Registries write 0001, 1970 or 9999 for "none".
const FIRST_YEAR = 1984;
const LAST_YEAR = 2200;

/** The order that a date proves, by having a number over 12. */
export function orderShownBy(text: string): DateOrder | null {
  const [, first, second] = AMBIGUOUS.exec(text) ?? [];
  if (Number(first) > 12) return 'day-first';
  return Number(second) > 12 ? 'month-first' : null;
}

function calendarDay(
  text: string,
  order: DateOrder | null,
): [year: number, month: number, day: number] | null {
  for (const form of UNAMBIGUOUS) {
    const { year, month, day } = form.exec(text)?.groups ?? {};
    if (month) return [Number(year), MONTHS.indexOf(month.toLowerCase()) + 1 || Number(month), Number(day)];
  }
  const [, first, second, year] = AMBIGUOUS.exec(text) ?? [];
  const known = orderShownBy(text) ?? (first === second ? 'day-first' : order);
  if (year === undefined || known === null) return null;
  const [month, day] = known === 'day-first' ? [second, first] : [first, second];
  return [Number(year), Number(month), Number(day)];
}

function offsetMinutes(zone: string): number {
  const [, sign, hours, minutes = 0] = OFFSET.exec(zone) ?? [];
  if (sign) return Number(hours) > 14 ? 0 : Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
  return 60 * (ZONE_HOURS.get(/[a-z]+/.exec(zone.toLowerCase())?.[0] ?? '') ?? 0);
}

function msIntoDay(text: string): number {
  const [, hours, minutes, seconds = 0, fraction = 0, half, zone = ''] = TIME.exec(text) ?? [];
  if (hours === undefined) return 0;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const whole = hour * 60 + Number(minutes) - offsetMinutes(zone);
  return whole * MINUTE_MS + Math.round(Number(`${seconds}.${fraction}`) * 1000);
}

/** Reads the date that `text` starts with, as UTC unless it names a zone. Null rather than a guess. */
export function readDate(text: string, order: DateOrder | null = null): Date | null {
  const line = text.slice(0, 100).trim().replace(/\s+/g, ' ');
  const parts = calendarDay(line, order);
  if (parts === null) return null;
  const [year, month, day] = parts;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  const isReal = midnight.getUTCMonth() === month - 1 && midnight.getUTCDate() === day;
  if (!isReal || year < FIRST_YEAR || year > LAST_YEAR) return null;
  return new Date(midnight.getTime() + msIntoDay(line));
}
