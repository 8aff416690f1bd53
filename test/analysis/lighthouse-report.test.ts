import { expect, test } from 'vitest';
import { readReport, type Report, reportFailure } from '../../src/analysis/lighthouse-report.ts';

const PAGE = 'https://frog.test/';

function report(category: string, score: number | null, audits: Record<string, object> = {}, more = {}) {
  const entries = Object.entries(audits).map(([id, audit]) => [id, { id, title: id, score: 0, ...audit }]);
  return {
    finalDisplayedUrl: PAGE,
    timing: { total: 1 },
    audits: Object.fromEntries(entries),
    categories: { [category]: { score, auditRefs: Object.keys(audits).map((id) => ({ id, weight: 0 })) } },
    ...more,
  } as unknown as Report;
}

test.each([
  [0.57, 57],
  [0, 0],
  [null, null],
])('a score of %s is stored as %s', (score, stored) => {
  expect(readReport(report('seo', score)).values.seo_score).toBe(stored);
});

test('what Lighthouse could not measure is not known, rather than none', () => {
  const audits = { 'color-contrast': { score: null, scoreDisplayMode: 'error' } };
  expect(readReport(report('accessibility', null, audits))).toMatchObject({
    values: {
      performance_score: null,
      speed_index: null,
      accessibility_suggestions: null,
      seo_suggestions: null,
    },
    contrastIssues: null,
    formIssues: null,
    requests: null,
  });
});

test('performance suggestions are the five that save most', () => {
  const audits = {
    'speed-index': {},
    'passed-insight': { score: 1, metricSavings: { LCP: 9000 } },
    'noted-insight': { score: null },
    'sixth-insight': {},
    'bytes-insight': { details: { type: 'table', debugData: { wastedBytes: 10 } } },
    'shift-insight': { metricSavings: { CLS: 0.2 } },
    'small-insight': { score: 0.5, metricSavings: { FCP: 50 } },
    unused: { displayValue: '20\u00a0KiB', details: { type: 'opportunity', overallSavingsMs: 300 } },
    'large-insight': { metricSavings: { FCP: 10, LCP: 900 } },
  };
  expect(readReport(report('performance', 0.5, audits)).values.performance_suggestions).toBe(
    'large-insight; unused (20 KiB); small-insight; shift-insight; bytes-insight',
  );
});

test.each([
  [null, true, undefined],
  [null, false, 'timeout'],
  ['NO_FCP', true, 'lighthouse-error'],
  ['NO_FCP', false, 'timeout'],
  ['PAGE_HUNG', false, 'timeout'],
  ['INSECURE_DOCUMENT_REQUEST', false, 'lighthouse-error'],
])('runtime error %s, with loaded %s, fails as %s', (code, hasLoaded, reason) => {
  const more = code ? { runtimeError: { code, message: 'No.' } } : {};
  expect(reportFailure(report('seo', 1, {}, more), PAGE, hasLoaded)?.code).toBe(reason);
});

test("the browser's own error page is not scored", () => {
  const more = { finalDisplayedUrl: 'chrome-error://chromewebdata/' };
  expect(reportFailure(report('seo', 1, {}, more), PAGE, true)?.code).toBe('lighthouse-error');
});

test('suggestions carry their savings, which are null where Lighthouse estimates none', () => {
  const audits = {
    'speed-index': {},
    'bootup-time': { metricSavings: { TBT: 149.6 } },
    'cache-insight': { details: { type: 'table', debugData: { wastedBytes: 10.2 } } },
    unused: {
      displayValue: '20\u00a0KiB',
      details: { type: 'opportunity', overallSavingsMs: 300, overallSavingsBytes: 20_480 },
    },
  };
  expect(readReport(report('performance', 0.5, audits)).suggestions).toMatchObject([
    { id: 'unused', category: 'PERFORMANCE', summary: '20 KiB', savingsMs: 300, savingsBytes: 20_480 },
    { id: 'bootup-time', savingsMs: 150, savingsBytes: null },
    { id: 'cache-insight', savingsMs: null, savingsBytes: 10 },
  ]);
  const others = report('best-practices', 0.8, { doctype: {}, charset: { score: 1 } });
  expect(readReport(others).suggestions).toMatchObject([{ id: 'doctype', category: 'BEST_PRACTICES' }]);
});

test('form issues are failing elements, and not those that Lighthouse only asks to have reviewed', () => {
  const failing = (count) => ({ details: { type: 'table', items: Array(count).fill({}) } });
  const audits = {
    label: failing(2),
    'select-name': failing(1),
    'input-image-alt': { score: null, scoreDisplayMode: 'notApplicable' },
    'form-field-multiple-labels': { ...failing(1), score: 1, scoreDisplayMode: 'informative' },
    'color-contrast': { score: null, scoreDisplayMode: 'notApplicable' },
  };
  expect(readReport(report('accessibility', 0.5, audits))).toMatchObject({
    formIssues: 3,
    contrastIssues: 0,
  });
});
