import { token, versionToken } from '../model/search.ts';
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

function tokensOf({ name, version, categories }: Technology): string[] {
  return [
    token('tech', name),
    ...categories.map((category) => token('tech-category', category)),
    ...(version === null ? [] : [token('versioned', name), versionToken(name, version)]),
  ];
}

/** The union of what `tech` and `tech-browser` last found. */
export const MERGED_TECHNOLOGIES: Derivation = {
  sources: ['tech_served', 'tech_rendered', 'tech_served_partial', 'tech_rendered_partial'],
  merge({ tech_served, tech_rendered, tech_served_partial, tech_rendered_partial }) {
    const merged = new Map(tech_served?.map((technology) => [technology.name, technology]));
    for (const rendered of tech_rendered ?? []) {
      const served = merged.get(rendered.name);
      merged.set(rendered.name, served ? combined(served, rendered) : rendered);
    }
    const technologies = [...merged.values()].sort(byName);
    const names = technologies.map(({ name }) => name);
    // What a partial look saw is there, but only a whole one can tell what is not.
    const isWhole = tech_served_partial === false || tech_rendered_partial === false;
    const tokens = new Set([...(isWhole ? [token('known', 'tech')] : []), ...technologies.flatMap(tokensOf)]);
    return {
      facts: { technologies, tech_detect: names },
      searchValues: { tech_tokens: [...tokens] },
    };
  },
};
