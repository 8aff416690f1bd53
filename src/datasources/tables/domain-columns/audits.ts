import { bigint, float, int, mapOf, text } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const webPageTestColumns = ownedBy('webpagetest', {
  wpt_load_time_ms: int,
  wpt_ttfb_ms: int,
  wpt_speed_index: float,
});

export const auditSummaryColumns = {
  ...ownedBy('screenshot', { desktop_screenshot_path: text, mobile_screenshot_path: text }),
  ...ownedBy('carbon', { carbon_bytes: bigint, carbon_co2: float }),
  ...ownedBy('tags', { found_analytics: mapOf(text) }),
};
