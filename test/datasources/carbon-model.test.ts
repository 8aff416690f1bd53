import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { estimateCarbon } from '../../src/datasources/carbon-model.ts';

test.each([
  [1_000_000, false, 0.1482, 'C'],
  [1_000_000, true, 0.12103, 'B'],
  [0, false, 0, 'A+'],
])('%i bytes, green %s, are %f g and rate %s', (bytes, isGreen, grams, rating) => {
  expect(estimateCarbon(bytes, isGreen)).toMatchObject({ co2Grams: expect.closeTo(grams, 6), rating });
});

test.each([
  [0.04, 'A+', 'A'],
  [0.079, 'A', 'B'],
  [0.145, 'B', 'C'],
  [0.209, 'C', 'D'],
  [0.278, 'D', 'E'],
  [0.359, 'E', 'F'],
])('%f g parts %s from %s', (grams, below, above) => {
  const bytes = Math.floor((grams / 0.1482) * 1e6);
  expect([bytes, bytes + 1].map((size) => estimateCarbon(size, false).rating)).toEqual([below, above]);
});

test('names the model and the installed package', () => {
  const { dependencies } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  expect(estimateCarbon(1, false)).toMatchObject({
    model: 'swd-v4',
    modelVersion: dependencies['@tgwf/co2'],
  });
});
