import { MINUTE_MS } from '../../model/clock.ts';
import { quote, Refusal } from '../../model/errors.ts';

export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

type Day = [year: number, month: number, day: number];

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME =
  /(?:t|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([ap]m)? ?(?:z|utc|gmt)? ?(?:([+-])([01]\d):?([0-5]\d)?)?$/;
const MAX_LENGTH = 60;

function dayOf(text: string, order: DateOrder | undefined, refuse: (why: string) => Refusal): Day | null {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number) as Day;

  const yearLast = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/.exec(text);
  if (yearLast) {
    const [first, second, year] = [Number(yearLast[1]), Number(yearLast[3]), Number(yearLast[4])];
    // Nobody who writes dates with dots puts the month first.
    const isDayFirst = first > 12 || first === second || yearLast[2] === '.';
    if (order === undefined && !isDayFirst && second <= 12)
      throw refuse('may have its day or its month first. Give --dates day-first or month-first');
    return (order ? order === 'day-first' : isDayFirst) ? [year, second, first] : [year, first, second];
  }

  const named = /^(?:(\d\d?)\.?[ -]([a-z]{3,})|([a-z]{3,})\.? (\d\d?))[.,]?[ -](\d{4})$/.exec(
    text.replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, '').replace(/(?<=\d)(?:st|nd|rd|th)\b/, ''),
  );
  if (named === null) return null;
  const month = MONTHS.findIndex((name) => name.startsWith(named[2] ?? named[3] ?? '')) + 1;
  return [Number(named[5]), month, Number(named[1] ?? named[4])];
}

/** A date, perhaps with a time, which is UTC unless it says otherwise. Throws a Refusal rather than guess. */
export function readDate(written: string, order?: DateOrder): Date {
  const refuse = (why: string): Refusal => new Refusal('INVALID', `${quote(written)} ${why}.`);
  const text = written.length > MAX_LENGTH ? '' : written.trim().toLowerCase().replace(/\s+/g, ' ');
  if (/^\d{10}(?:\.\d+)?$/.test(text)) return new Date(Math.round(Number(text) * 1000));
  if (/^\d{13}$/.test(text)) return new Date(Number(text));

  const time = TIME.exec(text);
  const date = dayOf(text.slice(0, time?.index), order, refuse);
  if (date === null)
    throw refuse('is not a date that we can read. Write it as 2026-01-31 or 2026-01-31T09:30:00Z');
  const [, hours = 0, minutes = 0, seconds = 0, fraction = '', half, sign, zoneHours = 0, zoneMinutes = 0] =
    time ?? [];
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  const [year, month, day] = date;
  const ms = Number(fraction.padEnd(3, '0').slice(0, 3));
  const local = new Date(Date.UTC(year, month - 1, day, hour, Number(minutes), Number(seconds), ms));
  const read = [local.getUTCFullYear(), local.getUTCMonth() + 1, local.getUTCDate(), local.getUTCMinutes()];
  if (String(read) !== String([...date, Number(minutes)]) || (half && Number(hours) > 12))
    throw refuse('is not on the calendar or the clock');
  const offset = (Number(zoneHours) * 60 + Number(zoneMinutes)) * (sign === '-' ? -1 : 1);
  return new Date(local.getTime() - offset * MINUTE_MS);
}
