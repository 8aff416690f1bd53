import type { ReasonCode } from '../model/reasons.ts';

/** The median run's first view, named as the columns are. Null is "not measured". */
export interface TestMetrics {
  wpt_location: string | null;
  wpt_connectivity: string | null;
  wpt_successful_runs: number | null;
  wpt_load_time_ms: number | null;
  wpt_ttfb_ms: number | null;
  wpt_speed_index: number | null;
  wpt_start_render_ms: number | null;
  wpt_first_contentful_paint_ms: number | null;
  wpt_largest_contentful_paint_ms: number | null;
  wpt_total_blocking_time_ms: number | null;
  wpt_fully_loaded_ms: number | null;
  wpt_cumulative_layout_shift: number | null;
  wpt_bytes: number | null;
  wpt_request_count: number | null;
}

type Failed = { kind: 'failed'; code: ReasonCode; message: string };
export type Submission = { kind: 'accepted'; id: string } | Failed;
export type TestState =
  | { kind: 'pending'; status: string }
  | { kind: 'done'; metrics: TestMetrics; json: Uint8Array }
  | { kind: 'unreadable' }
  | Failed;

type Fields = Record<string, unknown>;

const MAX_INT = 2 ** 31 - 1;
const MAX_TEXT = 200;
/** 99999 is a page that loaded, though one of its requests failed. */
const GOOD_RESULTS = [0, 99999];

/** PHP sends an empty object as `[]`. */
function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

/** WebPageTest writes -1 for what it did not measure, and some servers quote their numbers. */
function measure(value: unknown): number | null {
  const number = typeof value === 'string' && /^\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
  return typeof number === 'number' && number >= 0 && number <= MAX_INT ? number : null;
}

function whole(value: unknown): number | null {
  const number = measure(value);
  return number === null ? null : Math.round(number);
}

/** A moment of 0 is one that never came. */
function moment(value: unknown): number | null {
  return whole(value) || null;
}

function line(value: unknown): string | null {
  if (typeof value !== 'string') return null;
  const start = value.slice(0, MAX_TEXT).toWellFormed();
  return start.replace(/[\s\p{Cc}]+/gu, ' ').trim() || null;
}

function failed(code: ReasonCode, message: string): Failed {
  return { kind: 'failed', code, message };
}

/** Everything is read from the text that this gives, so no echo of the key gets any further. */
function parse(body: Uint8Array, key: string | null): { reply: Fields; text: string } {
  try {
    const plain = JSON.stringify(JSON.parse(new TextDecoder().decode(body)));
    const text = key === null ? plain : plain.replaceAll(key, 'REDACTED');
    return { reply: fieldsOf(JSON.parse(text)), text };
  } catch {
    return { reply: {}, text: '' };
  }
}

/** Reads the reply of `runtest.php`. */
export function readSubmission(body: Uint8Array, key: string | null): Submission {
  const { statusCode, statusText, data } = parse(body, key).reply;
  const { testId: id } = fieldsOf(data);
  const status = whole(statusCode);
  if (status === 200 && typeof id === 'string' && /^[\w.-]{1,100}$/.test(id)) return { kind: 'accepted', id };
  if (status === null || status === 200)
    return failed('service-nonsense', 'WebPageTest gave no test id. Check BLUEFROG_WEBPAGETEST_URL.');
  // A bad key, a bad location and a spent quota differ only in their words.
  const message = `WebPageTest did not take the test: ${line(statusText) ?? `status ${status}`}`;
  return failed(status < 500 ? 'service-refused' : 'service-error', message);
}

function metricsOf(data: Fields, view: Fields): TestMetrics {
  return {
    wpt_location: line(data.location),
    wpt_connectivity: line(data.connectivity),
    wpt_successful_runs: whole(data.successfulFVRuns),
    wpt_load_time_ms: moment(view.loadTime),
    wpt_ttfb_ms: whole(view.TTFB),
    wpt_speed_index: measure(view.SpeedIndex) || null,
    wpt_start_render_ms: moment(view.render),
    wpt_first_contentful_paint_ms: moment(view.firstContentfulPaint),
    wpt_largest_contentful_paint_ms: moment(view['chromeUserTiming.LargestContentfulPaint']),
    wpt_total_blocking_time_ms: whole(view.TotalBlockingTime),
    wpt_fully_loaded_ms: moment(view.fullyLoaded),
    wpt_cumulative_layout_shift: measure(view['chromeUserTiming.CumulativeLayoutShift']),
    wpt_bytes: whole(view.bytesIn),
    wpt_request_count: whole(view.requestsFull),
  };
}

function readFinished(data: Fields, text: string): TestState {
  const view = fieldsOf(fieldsOf(data.median).firstView);
  const isGood = view.result === undefined || GOOD_RESULTS.includes(whole(view.result) ?? -1);
  if (whole(data.successfulFVRuns) === 0 || !isGood) {
    const { result, error } = isGood ? fieldsOf(fieldsOf(fieldsOf(data.runs)['1']).firstView) : view;
    const cause = line(error) ?? (whole(result) ? `result ${whole(result)}` : 'no run succeeded');
    return failed('service-error', `WebPageTest could not load the page (${cause}).`);
  }
  if (whole(view.maybeCaptcha) || view.maybeCaptcha === true)
    return failed('bot-challenge', 'WebPageTest was probably shown a CAPTCHA in place of the page.');
  const metrics = metricsOf(data, view);
  if (metrics.wpt_load_time_ms === null && metrics.wpt_ttfb_ms === null)
    return failed('service-nonsense', 'WebPageTest finished the test, but gave no timings.');
  return { kind: 'done', metrics, json: new TextEncoder().encode(text) };
}

/** Reads the reply of `jsonResult.php`, whose HTTP status is 200 whatever became of the test. */
export function readTestState(body: Uint8Array, key: string | null): TestState {
  const { reply, text } = parse(body, key);
  const code = whole(reply.statusCode);
  const status = line(reply.statusText) ?? `status ${code}`;
  if (code === 200) return readFinished(fieldsOf(reply.data), text);
  if (code !== null && code >= 100 && code < 200) return { kind: 'pending', status };
  if (code === null || code < 400 || code >= 500) return { kind: 'unreadable' };
  const fate = code === 402 ? 'The test was cancelled at WebPageTest' : 'WebPageTest does not have the test';
  return failed('service-error', `${fate}: ${status}`);
}
