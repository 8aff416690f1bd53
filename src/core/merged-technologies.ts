import { token } from '../model/search.ts';
import { byName, MAX_EVIDENCE, type Technology } from '../model/technology.ts';
import type { Derivation } from './derived.ts';

/** The served page is read more often, so its version stands unless the browser's only makes it more exact. */
function combined(served: Technology, rendered: Technology): Technology {
  const isRefined = served.version === null || rendered.version?.startsWith(`${served.version}.`);
  const extra = rendered.evidence.filter((line) => !served.evidence.includes(line));
  return {
    ...served,
    version: isRefined ? rendered.version : served.version,
    confidence: Math.max(served.confidence, rendered.confidence),
    evidence: [...served.evidence, ...extra].slice(0, 2 * MAX_EVIDENCE),
  };
}

/** The union of what `tech` and `tech-browser` last found. */
export const MERGED_TECHNOLOGIES: Derivation = {
  sources: ['tech_served', 'tech_rendered'],
  merge({ tech_served, tech_rendered }) {
    const merged = new Map(tech_served?.map((technology) => [technology.name, technology]));
    for (const rendered of tech_rendered ?? []) {
      const served = merged.get(rendered.name);
      merged.set(rendered.name, served ? combined(served, rendered) : rendered);
    }
    const technologies = [...merged.values()].sort(byName);
    const names = technologies.map(({ name }) => name);
    return {
      facts: { technologies, tech_detect: names },
      searchValues: { tech_tokens: [token('known', 'tech'), ...names.map((name) => token('tech', name))] },
    };
  },
};
