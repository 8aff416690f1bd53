import { expect, test, vi } from 'vitest';
import { medianRun } from '../../../src/jobs/lighthouse/median-run.ts';
import { ScanFailure } from '../../../src/model/outcome.ts';

const run = (version, first_contentful_paint, interactive, performance_score = 50) => ({
  version,
  values: { first_contentful_paint, interactive, performance_score },
});
const auditor = (results) =>
  vi.fn(async () => {
    const result = results.shift();
    if (result instanceof Error) throw result;
    return result;
  });
const medianOf = (...results) => medianRun(results.length, auditor(results));
const noPaint = new ScanFailure('lighthouse-error', 'NO_FCP');

test('the median is by first paint and time to interactive, not by score or order', async () => {
  const runs = [run('fast', 900, 2000, 60), run('slow', 4000, 9000, 40), run('middle', 1000, 2500, 99)];
  expect(await medianOf(...runs)).toMatchObject({ version: 'middle', runCount: 3 });
});

test('a failed run is left out', async () => {
  const runs = [noPaint, run('a', 1, 1), run('b', 5, 5), new ScanFailure('timeout', ''), run('c', 90, 90)];
  expect(await medianOf(...runs)).toMatchObject({ version: 'b', runCount: 3 });
});

test('a run without timings is picked only when no other has them', async () => {
  expect(await medianOf(run('a', 5, null), run('b', 5, 5))).toMatchObject({ version: 'b' });
  expect(await medianOf(run('a', 5, null), run('b', null, null))).toMatchObject({ version: 'a' });
});

test('when every run fails, so does the audit', async () => {
  await expect(medianOf(new ScanFailure('timeout', ''), noPaint)).rejects.toBe(noPaint);
});

test.each([new ScanFailure('bot-challenge', 'Challenged'), new Error('Stopped')])(
  'no more runs follow $message',
  async (error) => {
    const audit = auditor([run('a', 1, 1), error, run('b', 1, 1)]);
    await expect(medianRun(3, audit)).rejects.toBe(error);
    expect(audit).toHaveBeenCalledTimes(2);
  },
);
