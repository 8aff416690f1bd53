import { desktopLoad, partOf, techProbes } from '../fetching/page-loads.ts';
import type { Scanner } from '../scanner.ts';
import { keepUndecided, technologyChanges } from '../tech/history.ts';
import { MATCHING, rethrowRuleFailure, verifyRules } from '../tech/rule-access.ts';

const techBrowser: Scanner<'tech-browser'> = {
  name: 'tech-browser',
  description: 'Detects technologies on the rendered home page: globals, live DOM, requests and cookies.',
  lane: 'browser',
  needs: ['probe'],
  floorHours: 168,
  untrackedHours: null,
  timeoutSeconds: 600,

  unavailable: ({ browser }) => browser.unavailable(),
  verify: verifyRules,

  async run(visit) {
    const { analysis, settings, signal } = visit;
    const { rulesDir } = settings.tech;
    // The load goes on without the rules, so their failure is thrown here.
    await visit.shared(techProbes);
    const { rendered, shortfall } = await visit.shared(desktopLoad);
    const { html, observed } = partOf(rendered);
    const isWhole = shortfall === null;
    const detection = await analysis
      .run(signal, MATCHING, 'matchRendered', rulesDir, html, observed)
      .catch(rethrowRuleFailure);
    const facts = {
      tech_rendered: detection.technologies,
      tech_rendered_partial: !isWhole || detection.undecided.length > 0,
    };
    return {
      facts,
      carryOver: (previous) => ({
        ...facts,
        tech_rendered: keepUndecided(previous.tech_rendered, detection, isWhole),
      }),
    };
  },

  changes: (previous, current) =>
    technologyChanges(
      previous.tech_rendered,
      current.tech_rendered,
      previous.tech_rendered_partial === true && !current.tech_rendered_partial,
    ),

  searchValues: () => ({}),
};

export default techBrowser;
