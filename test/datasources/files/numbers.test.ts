import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readNumber } from '../../../src/datasources/files/numbers.ts';

test.for([
  ['1,5', 1.5],
  ['０．９５', 0.95],
  ['0,123', 0.123],
  ['1.234,5', 1234.5],
  ['1,234.5', 1234.5],
  ['1\u202f234', 1234],
  ["1'234.5", 1234.5],
  ['−3', -3],
  ['1.5E+3', 1500],
  ['.5', 0.5],
  ['1,234,567', 1234567],
  ['01234', null],
  ['1.2.3', null],
  ['192.168.100.200', null],
  ['12345678901234567890', null],
  ['1e999', null],
  ['', null],
  ['12 px', null],
])('%j is %j', ([text, number]) => expect(readNumber(text)).toBe(number));

test('a number that reads two ways needs its mark', () => {
  expect(() => readNumber('1,234')).toThrow('may be 1234 or 1.234');
  expect([readNumber('1.234', 'point'), readNumber('1.234', 'comma')]).toEqual([1.234, 1234]);
});

test("a locale's spelling is read rightly or refused, never misread", () => {
  const formats = Object.entries({
    en: 'point',
    'en-IN': 'point',
    'de-CH': 'point',
    de: 'comma',
    fr: 'comma',
  }).map(([locale, mark]) => [new Intl.NumberFormat(locale), mark]);
  fc.assert(
    fc.property(
      fc.integer(),
      fc.constantFrom(1, 10, 1000),
      fc.constantFrom(...formats),
      (whole, scale, [format, mark]) => {
        const text = format.format(whole / scale);
        expect(readNumber(text, mark)).toBe(whole / scale);
        if (/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) expect(() => readNumber(text)).toThrow('--decimal');
        else expect([whole / scale, null]).toContain(readNumber(text));
      },
    ),
    { seed: 5, numRuns: 500 },
  );
});
