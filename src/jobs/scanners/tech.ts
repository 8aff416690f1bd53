import { homePage } from '../fetching/reach.ts';
import type { Scanner } from '../scanner.ts';
import { dnsClues } from '../tech/dns-clues.ts';
import { keepUndecided, technologyChanges } from '../tech/history.ts';
import { MATCHING, rethrowRuleFailure, verifyRules } from '../tech/rule-access.ts';

const tech: Scanner<'tech'> = {
  name: 'tech',
  description: "Detects technologies from the home page's headers, cookies and HTML, and from DNS.",
  lane: 'light',
  needs: ['probe'],
  floorHours: 1,
  untrackedHours: 720,
  timeoutSeconds: 150,

  verify: verifyRules,

  async run(visit) {
    const { analysis, settings, signal } = visit;
    const { url, headers, setCookies, body, truncated } = await homePage(visit);
    const dns = await dnsClues(visit, url);
    const detection = await analysis
      .run(signal, MATCHING, 'matchServed', settings.tech.rulesDir, { url, headers, setCookies, body }, dns)
      .catch(rethrowRuleFailure);
    // Our own cap cuts a page at the same place each time, so what is missing from it has gone.
    const isWhole = body.length > 0 && (truncated === null || truncated.code === 'too-large');
    const facts = {
      tech_served: detection.technologies,
      tech_served_partial: !isWhole || detection.undecided.length > 0,
    };
    return {
      facts,
      carryOver: (previous) => ({
        ...facts,
        tech_served: keepUndecided(previous.tech_served, detection, isWhole),
      }),
    };
  },

  changes: (previous, current) =>
    technologyChanges(
      previous.tech_served,
      current.tech_served,
      previous.tech_served_partial === true && !current.tech_served_partial,
    ),

  searchValues: () => ({}),
};

export default tech;
