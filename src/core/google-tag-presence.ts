import type { TagVerdicts } from '../model/tags.ts';
import type { Derivation } from './derived.ts';

function isPresent(inHtml: boolean | null, verdicts: TagVerdicts | null): boolean | null {
  const has = (...vendors: string[]): boolean =>
    verdicts?.tags.some(({ vendor }) => vendors.includes(vendor)) ?? false;
  if (has('gtm', 'ga4', 'universal-analytics')) return true;
  if (verdicts?.doubt !== null) return inHtml;
  // In HTML, the gtag that carries an advertising id looks like any other.
  return inHtml === true && !has('google-ads', 'floodlight');
}

/** `contains_gtm_or_ga`, from the served HTML and from the browser. */
export const GOOGLE_TAG_PRESENCE: Derivation = {
  sources: ['html_has_google_tag', 'tag_verdicts'],
  merge: ({ html_has_google_tag = null, tag_verdicts = null }) => ({
    facts: { contains_gtm_or_ga: isPresent(html_has_google_tag, tag_verdicts) },
  }),
};
