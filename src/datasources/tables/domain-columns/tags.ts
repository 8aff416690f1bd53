import { mapOf, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const tagsColumns = ownedBy('tags', {
  tags_found_at: timestamp,
  found_analytics: mapOf(text),
});
