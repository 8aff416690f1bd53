import type { Facts } from '../../core/finding.ts';
import { type Change, changed } from '../../model/findings.ts';
import { token } from '../../model/search.ts';
import { noteLinks } from '../feeds/hunter/note-links.ts';
import type { Scanner } from '../scanner.ts';
import { siteFacts } from '../site/facts.ts';
import { SURVEY_SECONDS, surveySite } from '../site/survey.ts';

/** Learning a value, or losing sight of it, is no change to the site. */
function changedIfKnown<T extends string | boolean>(
  kind: Change['kind'],
  before: T | null,
  after: T | null,
): Change[] {
  return before === null || after === null ? [] : changed(kind, before, after);
}

function listChanged(kind: Change['kind'], before: string[], after: string[]): Change[] {
  return changed(kind, before.toSorted().join(', ') || null, after.toSorted().join(', ') || null);
}

function hasSitemap({ sitemap_page_count: count }: Facts<'site'>): boolean | null {
  return count === null ? null : count > 0;
}

/** Finding none proves nothing while a contact page is unread. */
function presenceTokens(kind: string, found: string[], { contact_page_problem }: Facts<'site'>): string[] {
  if (found.length === 0 && contact_page_problem !== null) return [];
  return [token('known', kind), token(kind, String(found.length > 0))];
}

const site: Scanner<'site'> = {
  name: 'site',
  description: 'Reads the home, contact and imprint pages, robots.txt and the sitemaps.',
  lane: 'light',
  needs: ['probe'],
  floorHours: 1,
  untrackedHours: 720,
  timeoutSeconds: SURVEY_SECONDS + 10,

  async run(visit) {
    const survey = await surveySite(visit);
    return {
      facts: siteFacts(survey),
      rows: await noteLinks(visit, survey.page),
      carryOver: (previous) => siteFacts(survey, previous.contact_pages),
    };
  },

  changes(previous, current) {
    // What a contact page gives when it is first read was there before.
    const isFirstRead =
      previous.contact_page_problem !== null && current.contact_pages.length > previous.contact_pages.length;
    return [
      ...changed('title', previous.title, current.title),
      ...changed('description', previous.description, current.description),
      ...changedIfKnown('language', previous.main_language, current.main_language),
      ...(isFirstRead ? [] : listChanged('emails', previous.emails, current.emails)),
      ...(isFirstRead ? [] : listChanged('phones', previous.phone_numbers, current.phone_numbers)),
      ...changedIfKnown('market', previous.market_country, current.market_country),
      ...changedIfKnown('google-tag', previous.html_has_google_tag, current.html_has_google_tag),
      ...changedIfKnown('wordpress-version', previous.wordpress_version, current.wordpress_version),
      ...changedIfKnown('robots-txt', previous.robots_txt_exists, current.robots_txt_exists),
      ...changedIfKnown('sitemap', hasSitemap(previous), hasSitemap(current)),
    ];
  },

  searchValues: (facts) => ({
    site_tokens: [
      ...(facts.languages.length > 0 ? [token('known', 'language')] : []),
      ...facts.languages.map((code) => token('language', code)),
      ...(facts.market_country ? [token('known', 'market'), token('market', facts.market_country)] : []),
      ...presenceTokens('email', facts.emails, facts),
      ...presenceTokens('phone', facts.phone_numbers, facts),
      ...(facts.has_cart_or_product === null
        ? []
        : [token('known', 'shop'), token('shop', String(facts.has_cart_or_product))]),
    ],
  }),
};

export default site;
