import type { RequestGroup, Suggestion } from '../../../model/lighthouse.ts';
import { bigint, float, int, listOf, oneOf, record, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

const requestGroup = record<RequestGroup>('request_group', {
  resourceType: text,
  requestCount: int,
  transferBytes: bigint,
});

const suggestion = record<Suggestion>('lighthouse_suggestion', {
  id: text,
  title: text,
  category: oneOf(),
  summary: text,
  savingsMs: bigint,
  savingsBytes: bigint,
});

/** Also in `domain_page_metrics`. Scores run from 0 to 100; times are in ms. */
export const lighthouseMetricColumns = ownedBy('lighthouse', {
  lighthouse_fetch_time: timestamp,
  lighthouse_version: text,
  lighthouse_url: text,
  desktop_performance_score: int,
  mobile_performance_score: int,
  desktop_accessibility_score: int,
  mobile_accessibility_score: int,
  desktop_best_practices_score: int,
  mobile_best_practices_score: int,
  desktop_seo_score: int,
  mobile_seo_score: int,
  desktop_first_contentful_paint: float,
  mobile_first_contentful_paint: float,
  desktop_largest_contentful_paint: float,
  mobile_largest_contentful_paint: float,
  desktop_interactive: float,
  mobile_interactive: float,
  desktop_speed_index: float,
  mobile_speed_index: float,
  desktop_total_blocking_time: float,
  mobile_total_blocking_time: float,
  desktop_cumulative_layout_shift: float,
  mobile_cumulative_layout_shift: float,
  desktop_timing_total: float,
  mobile_timing_total: float,
  desktop_performance_suggestions: text,
  mobile_performance_suggestions: text,
  desktop_accessibility_suggestions: text,
  mobile_accessibility_suggestions: text,
  desktop_seo_suggestions: text,
  mobile_seo_suggestions: text,
  color_contrast_issues: int,
  form_accessibility_issues: int,
  desktop_request_breakdown: listOf(requestGroup),
  mobile_request_breakdown: listOf(requestGroup),
});

export const lighthouseColumns = {
  ...lighthouseMetricColumns,
  ...ownedBy('lighthouse', {
    desktop_suggestions: listOf(suggestion),
    mobile_suggestions: listOf(suggestion),
    desktop_run_count: int,
    mobile_run_count: int,
    desktop_report_file: text,
    mobile_report_file: text,
  }),
};
