import { listOf, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const techColumns = {
  ...ownedBy('tech', { tech_found_at: timestamp }),
  ...ownedBy('tech-browser', { tech_browser_found_at: timestamp }),
  ...ownedBy('derived', { tech_detect: listOf(text) }),
};
