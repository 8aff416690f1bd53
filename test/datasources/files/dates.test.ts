import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDate } from '../../../src/datasources/files/dates.ts';

test.for([
  ['2026-03-04', '2026-03-04T00:00Z'],
  ['2026-03-04 10:30:00+02:00', '2026-03-04T08:30Z'],
  ['4.3.2026 9:05', '2026-03-04T09:05Z'],
  ['3/14/2026 12:05 AM', '2026-03-14T00:05Z'],
  ['14/3/2026', '2026-03-14T00:00Z'],
  ['March 4th, 2026 1:00 pm', '2026-03-04T13:00Z'],
  ['04-Mar-2026', '2026-03-04T00:00Z'],
  ['1772582400', '2026-03-04T00:00Z'],
])('%s is %s', ([text, instant]) => expect(readDate(text)).toEqual(new Date(instant)));

test.for([
  ['01/02/2026', 'day or its month first'],
  ['2026-02-30', 'not on the calendar'],
  ['2026-02-03 24:10', 'not on the calendar'],
  ['1/2/26', 'not a date'],
  ['46085', 'not a date'],
  ['2026-03-04 10:00 CST', 'not a date'],
])('%s is refused', ([text, why]) => expect(() => readDate(text)).toThrow(why));

test('any instant reads back from its usual spellings', () =>
  fc.assert(
    fc.property(fc.integer({ min: 1e9, max: 4e9 }), (seconds) => {
      const date = new Date(seconds * 1000);
      const local = (locale) => date.toLocaleString(locale, { timeZone: 'UTC' });
      const read = [
        readDate(date.toISOString()),
        readDate(date.toUTCString()),
        readDate(local('de')),
        readDate(local('en-US'), 'month-first'),
        readDate(local('en-GB'), 'day-first'),
      ];
      expect(read).toEqual(Array(5).fill(date));
    }),
    { seed: 5 },
  ));
