import { listOf, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const classifyColumns = ownedBy('classify', {
  classify_found_at: timestamp,
  site_type: text,
  site_category: text,
  site_type_tags: listOf(text),
  classify_model: text,
  classify_evidence: listOf(text),
});
