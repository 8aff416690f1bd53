import type { Technology } from '../../../model/technology.ts';
import { boolean, int, listOf, record, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

const technologies = listOf(
  record<Technology>('technology', {
    name: text,
    version: text,
    categories: listOf(text),
    confidence: int,
    evidence: listOf(text),
  }),
);

/** A look is partial when a look-up failed, the page was cut short or a pattern ran out of time. */
export const techColumns = {
  ...ownedBy('tech', { tech_found_at: timestamp, tech_served: technologies, tech_served_partial: boolean }),
  ...ownedBy('tech-browser', {
    tech_browser_found_at: timestamp,
    tech_rendered: technologies,
    tech_rendered_partial: boolean,
  }),
  ...ownedBy('derived', { tech_detect: listOf(text), technologies }),
};
