import { float, int, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

/** Also in `domain_page_metrics`. */
export const webPageTestMetricColumns = ownedBy('webpagetest', {
  wpt_load_time_ms: int,
  wpt_ttfb_ms: int,
  wpt_speed_index: float,
});

export const webPageTestColumns = {
  ...webPageTestMetricColumns,
  ...ownedBy('webpagetest', {
    wpt_found_at: timestamp,
    wpt_url: text,
    wpt_test_id: text,
    wpt_result_url: text,
    wpt_json_file: text,
    wpt_location: text,
    wpt_connectivity: text,
    wpt_successful_runs: int,
    wpt_start_render_ms: int,
    wpt_first_contentful_paint_ms: int,
    wpt_largest_contentful_paint_ms: int,
    wpt_total_blocking_time_ms: int,
    wpt_fully_loaded_ms: int,
    wpt_cumulative_layout_shift: float,
    wpt_bytes: int,
    wpt_request_count: int,
  }),
};
