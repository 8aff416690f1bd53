import { Float, Int } from 'type-graphql';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Column, Optional, Plain, Required } from './decorators.ts';
import { Download, toDownload } from './download.ts';

@Plain('The first view of the run with the median load time.')
export class WebPageTestResult {
  @Column('wpt_url') @Required(() => String) url!: string;
  @Column('wpt_test_id') @Required(() => String) testId!: string;
  @Column('wpt_location') @Optional(() => String) location!: string | null;
  @Column('wpt_connectivity') @Optional(() => String) connectivity!: string | null;
  @Column('wpt_successful_runs')
  @Optional(() => Int, 'How many successful runs this is the median of.')
  runCount!: number | null;
  @Column('wpt_load_time_ms') @Optional(() => Int) loadTimeMs!: number | null;
  @Column('wpt_ttfb_ms') @Optional(() => Int) timeToFirstByteMs!: number | null;
  @Column('wpt_speed_index') @Optional(() => Float) speedIndexMs!: number | null;
  @Column('wpt_start_render_ms') @Optional(() => Int) startRenderMs!: number | null;
  @Column('wpt_first_contentful_paint_ms') @Optional(() => Int) firstContentfulPaintMs!: number | null;
  @Column('wpt_largest_contentful_paint_ms') @Optional(() => Int) largestContentfulPaintMs!: number | null;
  @Column('wpt_total_blocking_time_ms') @Optional(() => Int) totalBlockingTimeMs!: number | null;
  @Column('wpt_fully_loaded_ms') @Optional(() => Int) fullyLoadedMs!: number | null;
  @Column('wpt_cumulative_layout_shift') @Optional(() => Float) cumulativeLayoutShift!: number | null;
  @Column('wpt_bytes') @Optional(() => Int) transferBytes!: number | null;
  @Column('wpt_request_count') @Optional(() => Int) requestCount!: number | null;
  @Column('wpt_result_url') @Required(() => String, "The test's page at the instance.") resultUrl!: string;
  @Column('wpt_json_file', toDownload)
  @Optional(() => Download, "WebPageTest's own result.")
  json!: Download | null;
  @Column('wpt_found_at') @Required(() => DateTime) fetchedAt!: Date;
}

export const WebPageTestResultConnection = connectionOf('WebPageTestResult', WebPageTestResult);
