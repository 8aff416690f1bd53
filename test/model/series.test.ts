import { expect, test } from 'vitest';
import { Series } from '../../src/model/series.ts';

const starts = (bucket, from, to) =>
  new Series(bucket, Date.parse(from), Date.parse(to))
    .points()
    .map(({ at }) => at.toISOString().slice(0, 13));

test('buckets follow the UTC calendar, with weeks from Monday', () => {
  expect(starts('HOUR', '2026-03-29T00:30Z', '2026-03-29T02:00Z')).toEqual([
    '2026-03-29T00',
    '2026-03-29T01',
  ]);
  expect(starts('WEEK', '2026-01-01', '2026-01-06')).toEqual(['2025-12-29T00', '2026-01-05T00']);
  expect(starts('MONTH', '2025-12-31', '2026-02-02')).toEqual([
    '2025-12-01T00',
    '2026-01-01T00',
    '2026-02-01T00',
  ]);
});

test('a measured zero is a value, and a day without an audit is a gap', () => {
  const series = new Series('DAY', Date.parse('2026-05-01'), Date.parse('2026-05-04'));
  for (const [at, value] of [
    ['01T01', 40],
    ['01T23', 60],
    ['02T05', undefined],
    ['03T00', 0],
  ] as const)
    series.add(new Date(`2026-05-${at}:00Z`), value);
  expect(series.points()).toMatchObject([
    { value: 50, min: 40, max: 60, count: 2 },
    { value: null, min: null, max: null, count: 0 },
    { value: 0, count: 1 },
  ]);
});

test('too many buckets are refused with the remedy', () => {
  expect(() => starts('HOUR', '1900-01-01', '2026-01-01')).toThrow('Choose a longer bucket');
});
