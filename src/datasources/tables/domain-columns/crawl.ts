import { timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const crawlColumns = ownedBy('crawl', {
  crawl_found_at: timestamp,
});
