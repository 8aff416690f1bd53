import { expect, test } from 'vitest';
import { nextLimit } from '../../../src/jobs/runner/loop-throttle.ts';

const after = (ticks, start, step) => Array.from({ length: ticks }).reduce(step, start);

test('a busy lane climbs to its setting while the loop keeps time, and never stops when it lags', () => {
  expect(after(300, 16, (limit) => nextLimit(limit, limit, 1, 200))).toBe(200);
  expect(after(300, 200, (limit) => nextLimit(limit, limit, 50, 200))).toBe(16);
});

test('an idle lane saves up no burst, and a small setting holds', () => {
  expect(nextLimit(200, 1, 1, 200)).toBe(18);
  expect(nextLimit(2, 2, 1, 2)).toBe(2);
});
