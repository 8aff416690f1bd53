import { float, int, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const webPageTestColumns = ownedBy('webpagetest', {
  wpt_found_at: timestamp,
  wpt_load_time_ms: int,
  wpt_ttfb_ms: int,
  wpt_speed_index: float,
});
