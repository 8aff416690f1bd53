import type { Fix } from '../../model/client-report.ts';
import type { Suggestion } from '../../model/lighthouse.ts';
import type { TagProblem, TagProblemCode } from '../../model/tags.ts';

const TAG_FIXES: Record<TagProblemCode, string> = {
  MISSING_ON_PAGE: 'Add the tags that are missing from pages',
  DUPLICATE_PAGE_VIEW: 'Send each page view once',
  NOT_FIRING: 'Repair the tags that send nothing',
  UNEXPECTED_ID: 'Remove or approve unexpected tag ids',
  OBSOLETE: 'Remove obsolete tags',
  FIRES_BEFORE_CONSENT: 'Hold tags back until consent is given',
  FIRES_AFTER_REJECT: 'Stop tags once consent is refused',
};

export function fixesOf(name: string, suggestions: Suggestion[], tagProblems: TagProblem[]): Fix[] {
  const domainNames = [name];
  return [
    ...[...new Set(tagProblems.map(({ code }) => code))].map((code): Fix => ({
      code,
      area: 'TAGS',
      title: TAG_FIXES[code],
      domainNames,
      savingsMs: null,
      savingsBytes: null,
    })),
    ...suggestions.map(({ id, category, title, savingsMs, savingsBytes }) => ({
      code: id,
      area: category,
      title,
      domainNames,
      savingsMs,
      savingsBytes,
    })),
  ];
}

function total(values: (number | null)[]): number | null {
  return values.reduce((sum, value) => (value === null ? sum : (sum ?? 0) + value), null);
}

/** Tag problems first, since they lose data or break consent. Then by time saved, and by the sites concerned. */
export function topFixes(fixes: Fix[], limit: number): Fix[] {
  const merged = Array.from(Map.groupBy(fixes, ({ code }) => code).values(), (same) => ({
    ...(same[0] as Fix),
    domainNames: [...new Set(same.flatMap(({ domainNames }) => domainNames))],
    savingsMs: total(same.map(({ savingsMs }) => savingsMs)),
    savingsBytes: total(same.map(({ savingsBytes }) => savingsBytes)),
  }));
  const first = (a: Fix, b: Fix): number =>
    Number(b.area === 'TAGS') - Number(a.area === 'TAGS') ||
    (b.savingsMs ?? 0) - (a.savingsMs ?? 0) ||
    b.domainNames.length - a.domainNames.length;
  return merged.sort(first).slice(0, limit);
}
