import { Float, Int } from 'type-graphql';
import { DEVICES } from '../model/findings.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Column, enumOf, Optional, Plain, Required } from './decorators.ts';

export const DeviceEnum = enumOf('Device', DEVICES);

function titles(joined: string | null): string[] | null {
  return joined === null ? null : joined.split('; ').filter(Boolean);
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
