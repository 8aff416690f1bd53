import { Float, Int } from 'type-graphql';
import { DEVICES } from '../model/findings.ts';
import { SUGGESTION_CATEGORIES } from '../model/lighthouse.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Column, enumOf, Optional, Plain, Required } from './decorators.ts';
import { Download, toDownload } from './download.ts';

export const DeviceEnum = enumOf('Device', DEVICES);

const CategoryEnum = enumOf('LighthouseCategory', SUGGESTION_CATEGORIES);

function titles(joined: string | null): string[] | null {
  return joined === null ? null : joined.split('; ').filter(Boolean);
}

@Plain('A Lighthouse audit that the page failed. Savings are estimates, and overlap, so do not add them up.')
export class LighthouseSuggestion {
  @Required(() => String, "Lighthouse's name for the audit, such as unused-javascript.") id!: string;
  @Required(() => String) title!: string;
  @Required(() => CategoryEnum) category!: string;
  @Optional(() => String, 'Such as "Est savings of 120 KiB".') summary!: string | null;
  @Optional(() => Float, 'On the timing that would gain most.') savingsMs!: number | null;
  @Optional(() => Float) savingsBytes!: number | null;
}

@Plain()
export class LighthouseRequestGroup {
  @Required(() => String, 'Such as script or image. The groups total and third-party overlap the others.')
  resourceType!: string;
  @Required(() => Int) requestCount!: number;
  @Required(() => Float) transferBytes!: number;
}

@Plain('Scores run from 0 to 100.')
export class LighthouseResult {
  @Column('lighthouse_url') @Required(() => String) url!: string;
  @Column('DEVICE_performance_score') @Optional(() => Int) performanceScore!: number | null;
  @Column('DEVICE_accessibility_score') @Optional(() => Int) accessibilityScore!: number | null;
  @Column('DEVICE_best_practices_score') @Optional(() => Int) bestPracticesScore!: number | null;
  @Column('DEVICE_seo_score') @Optional(() => Int) seoScore!: number | null;
  @Column('DEVICE_first_contentful_paint') @Optional(() => Float) firstContentfulPaintMs!: number | null;
  @Column('DEVICE_largest_contentful_paint') @Optional(() => Float) largestContentfulPaintMs!: number | null;
  @Column('DEVICE_interactive') @Optional(() => Float) interactiveMs!: number | null;
  @Column('DEVICE_speed_index') @Optional(() => Float) speedIndexMs!: number | null;
  @Column('DEVICE_total_blocking_time') @Optional(() => Float) totalBlockingTimeMs!: number | null;
  @Column('DEVICE_cumulative_layout_shift') @Optional(() => Float) cumulativeLayoutShift!: number | null;
  @Column('DEVICE_timing_total') @Optional(() => Float, 'How long Lighthouse itself ran.') auditDurationMs!:
    number | null;
  @Column('DEVICE_performance_suggestions', titles)
  @Optional(() => [String], 'Greatest saving first.')
  performanceSuggestions!: string[] | null;
  @Column('DEVICE_accessibility_suggestions', titles) @Optional(() => [String]) accessibilitySuggestions!:
    string[] | null;
  @Column('DEVICE_seo_suggestions', titles) @Optional(() => [String]) seoSuggestions!: string[] | null;
  @Column('DEVICE_suggestions')
  @Required(() => [LighthouseSuggestion], 'By category: the greatest saving, or the weightiest, first.')
  suggestions!: LighthouseSuggestion[];
  @Column('DEVICE_request_breakdown')
  @Required(() => [LighthouseRequestGroup])
  requestBreakdown!: LighthouseRequestGroup[];
  @Column('DEVICE_report_file', toDownload)
  @Optional(() => Download, "Lighthouse's HTML report.")
  report!: Download | null;
  @Column('DEVICE_run_count')
  @Optional(() => Int, 'How many successful runs this is the median of.')
  runCount!: number | null;
  @Column('color_contrast_issues')
  @Optional(() => Int, 'One figure for both devices.')
  colorContrastIssueCount!: number | null;
  @Column('form_accessibility_issues')
  @Optional(() => Int, 'One figure for both devices.')
  formAccessibilityIssueCount!: number | null;
  @Column('lighthouse_version') @Optional(() => String) lighthouseVersion!: string | null;
  @Column('lighthouse_fetch_time') @Optional(() => DateTime) fetchedAt!: Date | null;
}

export const LighthouseResultConnection = connectionOf('LighthouseResult', LighthouseResult);
