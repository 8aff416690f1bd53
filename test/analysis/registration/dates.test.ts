import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDate } from '../../../src/analysis/registration/dates.ts';

it.each([
  ['2031-11-05T04:00:00.5Z', '2031-11-05T04:00:00.500Z'],
  ['2031-11-05T00:00:00-0700', '2031-11-05T07:00:00.000Z'],
  ['2031-11-05 18:03:50+03', '2031-11-05T15:03:50.000Z'],
  ['2031-11-05 09:00:00 (UTC+8)', '2031-11-05T01:00:00.000Z'],
  ['2031/11/05 10:05:57 (JST)', '2031-11-05T01:05:57.000Z'],
  ['2031. 11. 05.', '2031-11-05T00:00:00.000Z'],
  ['20311105 #162310', '2031-11-05T00:00:00.000Z'],
  ['2031-Nov-05.', '2031-11-05T00:00:00.000Z'],
  ['05-Nov-2031 01:30 pm', '2031-11-05T13:30:00.000Z'],
  ['5th November 2031 at 00:00:00.000', '2031-11-05T00:00:00.000Z'],
  ['Wed Nov  5 2031', '2031-11-05T00:00:00.000Z'],
  ['Wed Nov 05 23:59:59 GMT 2031', '2031-11-05T23:59:59.000Z'],
  ['5.11.2031 12:00:00', '2031-11-05T12:00:00.000Z'],
  ['25/11/2031', '2031-11-25T00:00:00.000Z'],
  ['11/25/2031', '2031-11-25T00:00:00.000Z'],
])('reads %s', (text, expected) => expect(readDate(text)?.toISOString()).toBe(expected));

it.each(['05/11/2031', '2031-02-30', '0001-01-01T00:00:00Z', '1970-01-01', 'before Aug-1996', ''])(
  'does not guess at "%s"',
  (text) => expect(readDate(text)).toBeNull(),
);

it('follows the order that it is given', () => {
  expect(readDate('05/11/2031', 'day-first')).toEqual(new Date('2031-11-05'));
  expect(readDate('05/11/2031', 'month-first')).toEqual(new Date('2031-05-11'));
});

it('reads back any instant', () => {
  const instants = fc.date({ min: new Date('1985-01-01'), max: new Date('2199-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(instants, (date) => {
      expect(readDate(date.toISOString())).toEqual(date);
      expect(readDate(date.toUTCString())?.toUTCString()).toBe(date.toUTCString());
    }),
    { seed: 1 },
  );
});
