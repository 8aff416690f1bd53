import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSubmission, readTestState } from '../../src/analysis/webpagetest.ts';

const KEY = 'A.secret-key';
const bytes = (reply) => new TextEncoder().encode(typeof reply === 'string' ? reply : JSON.stringify(reply));
const finished = (firstView, more = {}) =>
  readTestState(
    bytes({ statusCode: 200, data: { successfulFVRuns: 3, median: { firstView }, ...more } }),
    KEY,
  );

test.each([
  [
    { statusCode: 200, data: { testId: '261225_AB_1' } },
    { kind: 'accepted', id: '261225_AB_1' },
  ],
  [{ statusCode: 200, data: [] }, { code: 'service-nonsense' }],
  [{ statusCode: 200, data: { testId: '1&test=2' } }, { code: 'service-nonsense' }],
  ['<html>Sign in</html>', { code: 'service-nonsense' }],
  [{ statusCode: 500 }, { code: 'service-error' }],
  [
    { statusCode: 400, statusText: `Bad key\n${KEY}` },
    { code: 'service-refused', message: 'WebPageTest did not take the test: Bad key REDACTED' },
  ],
])('the submission reply %j', (reply, expected) => {
  expect(readSubmission(bytes(reply), KEY)).toMatchObject(expected);
});

test.each([
  [{ statusCode: 100 }, { kind: 'pending' }],
  [
    { statusCode: 101, statusText: 'Waiting', data: [] },
    { kind: 'pending', status: 'Waiting' },
  ],
  [{ statusCode: 400 }, { kind: 'failed', message: expect.stringContaining('does not have') }],
  [{ statusCode: 401 }, { kind: 'failed', message: expect.stringContaining('does not have') }],
  [{ statusCode: 402 }, { kind: 'failed', message: expect.stringContaining('cancelled') }],
  [{ statusCode: 200, data: [] }, { code: 'service-nonsense' }],
  ['{"statusCode": 200, "da', { kind: 'unreadable' }],
])('the poll reply %j', (reply, expected) => {
  expect(readTestState(bytes(reply), KEY)).toMatchObject(expected);
});

test('a result is read from the median first view, with its dotted keys', () => {
  const view = {
    result: 99999,
    loadTime: 2100.4,
    TTFB: '180',
    SpeedIndex: 1432.5,
    render: 900,
    firstContentfulPaint: 880,
    fullyLoaded: 3000,
    TotalBlockingTime: 0,
    'chromeUserTiming.LargestContentfulPaint': 1700,
    'chromeUserTiming.CumulativeLayoutShift': 0.04,
    bytesIn: 812_000,
    requests: [{}],
    requestsFull: 41,
  };
  expect(finished(view, { location: 'Dulles:Chrome', connectivity: 'Cable' }).metrics).toEqual({
    wpt_location: 'Dulles:Chrome',
    wpt_connectivity: 'Cable',
    wpt_successful_runs: 3,
    wpt_load_time_ms: 2100,
    wpt_ttfb_ms: 180,
    wpt_speed_index: 1432.5,
    wpt_start_render_ms: 900,
    wpt_first_contentful_paint_ms: 880,
    wpt_largest_contentful_paint_ms: 1700,
    wpt_total_blocking_time_ms: 0,
    wpt_fully_loaded_ms: 3000,
    wpt_cumulative_layout_shift: 0.04,
    wpt_bytes: 812_000,
    wpt_request_count: 41,
  });
});

test('what was not measured is not known', () => {
  expect(finished({ loadTime: 5, TTFB: -1, render: 0, SpeedIndex: 0, bytesIn: 1e12 }).metrics).toMatchObject({
    wpt_ttfb_ms: null,
    wpt_start_render_ms: null,
    wpt_speed_index: null,
    wpt_total_blocking_time_ms: null,
    wpt_bytes: null,
  });
});

test.each([
  [[], { successfulFVRuns: 0, runs: { 1: { firstView: { result: 404 } } } }, 'result 404'],
  [[], { successfulFVRuns: 0, runs: [] }, 'no run succeeded'],
  [{ result: 99997, loadTime: 120_000, error: 'Timed out' }, {}, 'Timed out'],
  [{ result: 0, loadTime: 300, maybeCaptcha: 1 }, {}, 'CAPTCHA'],
])('a finished test can have failed: %j %j', (view, more, cause) => {
  expect(finished(view, more)).toMatchObject({ kind: 'failed', message: expect.stringContaining(cause) });
});

test('the kept JSON has no echo of the key, even an escaped one', () => {
  const reply = `{"statusCode":200,"data":{"url":"/?k=${KEY}","label":"\\u0041${KEY.slice(1)}","median":{"firstView":{"TTFB":1}}}}`;
  const kept = JSON.parse(new TextDecoder().decode(readTestState(bytes(reply), KEY).json));
  expect(kept.data).toMatchObject({ url: '/?k=REDACTED', label: 'REDACTED' });
});

test('whatever a view holds, each figure is null or fits its column', () => {
  const names = ['loadTime', 'TTFB', 'SpeedIndex', 'render', 'bytesIn', 'requestsFull'];
  const views = fc.dictionary(fc.constantFrom(...names), fc.oneof(fc.jsonValue(), fc.double()));
  const fits = (view) => {
    const figures = finished({ TTFB: 1, ...view }).metrics ?? {};
    return Object.values(figures).every((figure) => figure === null || (figure >= 0 && figure < 2 ** 31));
  };
  fc.assert(fc.property(views, fits), { seed: 5, numRuns: 200 });
});
