import type { Result } from 'lighthouse';
import { type RequestGroup, type Suggestion, SUGGESTION_CATEGORIES } from '../model/lighthouse.ts';
import { ScanFailure } from '../model/outcome.ts';

export type Report = Pick<
  Result,
  'audits' | 'categories' | 'finalDisplayedUrl' | 'lighthouseVersion' | 'runtimeError' | 'timing'
>;
type Audit = Report['audits'][string];

/** One device's values, named as their columns are after `mobile_` or `desktop_`. Null is "not known". */
export interface DeviceValues {
  performance_score: number | null;
  accessibility_score: number | null;
  best_practices_score: number | null;
  seo_score: number | null;
  first_contentful_paint: number | null;
  largest_contentful_paint: number | null;
  interactive: number | null;
  speed_index: number | null;
  total_blocking_time: number | null;
  cumulative_layout_shift: number | null;
  timing_total: number | null;
  performance_suggestions: string | null;
  accessibility_suggestions: string | null;
  seo_suggestions: string | null;
}

export interface DeviceAudit {
  version: string;
  values: DeviceValues;
  contrastIssues: number | null;
  formIssues: number | null;
  suggestions: Suggestion[];
  requests: RequestGroup[] | null;
}

const MAX_PERFORMANCE_SUGGESTIONS = 5;
// Not `form-field-multiple-labels`: it only asks for a review, and lists one element however many there are.
const FORM_AUDITS = [
  'aria-input-field-name',
  'aria-toggle-field-name',
  'input-button-name',
  'input-image-alt',
  'label',
  'select-name',
];
/** What Lighthouse says of a page that is merely still loading. */
const STALL_CODES = ['NO_FCP', 'PAGE_HUNG', 'PROTOCOL_TIMEOUT', 'NO_DOCUMENT_REQUEST'];

function finite(value: unknown): number | null {
  return typeof value === 'number' && Number.isFinite(value) ? value : null;
}

function scoreOf(report: Report, category: string): number | null {
  const score = finite(report.categories[category]?.score);
  return score === null ? null : Math.round(score * 100);
}

function itemsOf(audit: Audit | undefined): Record<string, unknown>[] {
  return audit?.details?.type === 'table' ? audit.details.items : [];
}

function hasRun(audit: Audit | undefined): audit is Audit {
  return audit !== undefined && audit.scoreDisplayMode !== 'error';
}

/** A category's audits that score below 1, the weightiest first. Null when that cannot be told. */
function failedAudits(report: Report, category: string): Audit[] | null {
  const failed = (report.categories[category]?.auditRefs ?? [])
    .toSorted((a, b) => b.weight - a.weight)
    .flatMap(({ id }) => report.audits[id] ?? [])
    .filter(({ score }) => score !== null && score < 1);
  return failed.length === 0 && scoreOf(report, category) === null ? null : failed;
}

/** The greatest of an audit's estimates; null where Lighthouse makes none. */
function greatest(...estimates: unknown[]): number | null {
  const known = estimates.flatMap((estimate) => finite(estimate) ?? []);
  return known.length === 0 ? null : Math.max(0, Math.round(Math.max(...known)));
}

function suggestionOf(audit: Audit, category: Suggestion['category']): Suggestion {
  const { id, title, displayValue, metricSavings = {}, details } = audit;
  const { FCP, LCP, TBT, INP } = metricSavings;
  const opportunity = details?.type === 'opportunity' ? details : null;
  const insight = (details as { debugData?: { wastedBytes?: unknown } } | undefined)?.debugData;
  // Lighthouse puts no-break spaces before units, which would defeat a search.
  const plain = (text: string): string => text.replaceAll('\u00a0', ' ');
  return {
    id,
    title: plain(title),
    category,
    summary: displayValue ? plain(displayValue) : null,
    savingsMs: greatest(FCP, LCP, TBT, INP, opportunity?.overallSavingsMs),
    savingsBytes: greatest(opportunity?.overallSavingsBytes, insight?.wastedBytes),
  };
}

/** Greatest saving first. The metrics themselves are left out: a slow paint is no advice. */
function performanceAdvice(report: Report): Suggestion[] | null {
  const ranked = failedAudits(report, 'performance')
    ?.filter(
      ({ id, details, metricSavings }) =>
        id.endsWith('-insight') || details?.type === 'opportunity' || metricSavings,
    )
    .map((audit) => {
      const suggestion = suggestionOf(audit, 'PERFORMANCE');
      const { savingsMs, savingsBytes } = suggestion;
      return {
        suggestion,
        ms: savingsMs ?? 0,
        shift: audit.metricSavings?.CLS ?? 0,
        bytes: savingsBytes ?? 0,
      };
    })
    .sort((a, b) => b.ms - a.ms || b.shift - a.shift || b.bytes - a.bytes);
  return ranked?.map(({ suggestion }) => suggestion) ?? null;
}

function allSuggestions(report: Report): Suggestion[] {
  return SUGGESTION_CATEGORIES.flatMap((category) => {
    if (category === 'PERFORMANCE') return performanceAdvice(report) ?? [];
    const failed = failedAudits(report, category.toLowerCase().replace('_', '-')) ?? [];
    return failed.map((audit) => suggestionOf(audit, category));
  });
}

function performanceSuggestions(report: Report): string | null {
  const lines = performanceAdvice(report)
    ?.slice(0, MAX_PERFORMANCE_SUGGESTIONS)
    .map(({ title, summary }) => (summary ? `${title} (${summary})` : title));
  return lines?.join('; ') ?? null;
}

function suggestions(report: Report, category: string): string | null {
  const titles = failedAudits(report, category)?.map(({ title }) => title);
  return titles?.join('; ') ?? null;
}

function failingElements(report: Report, ids: string[]): number | null {
  const audits = ids.flatMap((id) => report.audits[id] ?? []);
  return audits.length > 0 && audits.every(hasRun) ? audits.flatMap(itemsOf).length : null;
}

function requestsOf({ audits: { 'resource-summary': summary } }: Report): DeviceAudit['requests'] {
  if (!hasRun(summary)) return null;
  return itemsOf(summary).map(({ resourceType, requestCount, transferSize }) => ({
    resourceType: String(resourceType),
    requestCount: finite(requestCount) ?? 0,
    transferBytes: Math.round(finite(transferSize) ?? 0),
  }));
}

/** Why a report holds no audit of the page; null when it does. `hasLoaded` is whether the load event fired. */
export function reportFailure(report: Report, url: string, hasLoaded: boolean): ScanFailure | null {
  const { runtimeError, finalDisplayedUrl } = report;
  if (!runtimeError && !/^https?:/.test(finalDisplayedUrl))
    return new ScanFailure('lighthouse-error', `${url} sent the browser on to a page that did not load.`);
  if (!hasLoaded && (!runtimeError || STALL_CODES.includes(runtimeError.code)))
    return new ScanFailure('timeout', `${url} was still loading when Lighthouse stopped waiting for it.`);
  return runtimeError ? lighthouseFailure(url, runtimeError.code, runtimeError.message) : null;
}

export function lighthouseFailure(url: string, code: string, message: string): ScanFailure {
  return new ScanFailure(
    'lighthouse-error',
    `Lighthouse could not audit ${url} (${code}): ${message.slice(0, 500)}`,
  );
}

export function readReport(report: Report): DeviceAudit {
  const metric = (id: string): number | null => finite(report.audits[id]?.numericValue);
  return {
    version: report.lighthouseVersion,
    values: {
      performance_score: scoreOf(report, 'performance'),
      accessibility_score: scoreOf(report, 'accessibility'),
      best_practices_score: scoreOf(report, 'best-practices'),
      seo_score: scoreOf(report, 'seo'),
      first_contentful_paint: metric('first-contentful-paint'),
      largest_contentful_paint: metric('largest-contentful-paint'),
      interactive: metric('interactive'),
      speed_index: metric('speed-index'),
      total_blocking_time: metric('total-blocking-time'),
      cumulative_layout_shift: metric('cumulative-layout-shift'),
      timing_total: finite(report.timing.total),
      performance_suggestions: performanceSuggestions(report),
      accessibility_suggestions: suggestions(report, 'accessibility'),
      seo_suggestions: suggestions(report, 'seo'),
    },
    contrastIssues: failingElements(report, ['color-contrast']),
    formIssues: failingElements(report, FORM_AUDITS),
    suggestions: allSuggestions(report),
    requests: requestsOf(report),
  };
}
