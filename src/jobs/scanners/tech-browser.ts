import { siblingModule } from '../../datasources/threads.ts';
import type { RenderedPage, RenderOrder } from '../browser-tasks/tech-render.ts';
import { homePage } from '../fetching/reach.ts';
import type { Scanner } from '../scanner.ts';
import { keepUndecided, technologyChanges } from '../tech/history.ts';
import { MATCHING, rethrowRuleFailure, verifyRules } from '../tech/rule-access.ts';

const BROWSER_SECONDS = 75;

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
    const { analysis, browser, settings, signal } = visit;
    const { rulesDir } = settings.tech;
    const probes = await analysis.run(signal, MATCHING, 'probes', rulesDir).catch(rethrowRuleFailure);
    const { url } = await homePage(visit);
    const { html, observed, isWhole } = await browser.run<RenderOrder, RenderedPage>({
      entry: siblingModule(import.meta.url, '../browser-tasks/tech-render'),
      input: { url, probes },
      timeoutSeconds: BROWSER_SECONDS,
      signal,
    });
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
