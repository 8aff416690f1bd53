import {
  byName,
  impliedBy,
  MAX_EVIDENCE,
  MAX_TECHNOLOGIES,
  type Technology,
} from '../../model/technology.ts';
import type { Pattern, Rule } from './rules.ts';
import type { Hit } from './trials.ts';

const MIN_CONFIDENCE = 50;
const MAX_EVIDENCE_LENGTH = 160;
const VERSION = /^\w[\w.+ -]{0,29}$/;
/** Loose patterns take a build hash or a timestamp for a version. */
const HASH = /^[\da-f]{9,}$|^(?=.*[a-f])[\da-f]{7,}$/i;

const LABELS: Record<Pattern['field'], string> = {
  url: 'url',
  html: 'html',
  text: 'text',
  css: 'css',
  scripts: 'script text',
  scriptSrc: 'script',
  xhr: 'request',
  certIssuer: 'certificate issuer',
  headers: 'header',
  cookies: 'cookie',
  meta: 'meta',
  dns: 'dns',
  js: 'global',
  property: 'property',
  dom: 'element',
};

type Found = Map<Rule, Technology>;

/** Fills in `\1`, and chooses a side of `\1?yes:no`. */
function versionOf({ pattern: { version: template }, match }: Hit): string {
  if (template === '') return '';
  const version = template
    .replace(/\\(\d)\?([^:]*):(.*)$/, (_, group: string, yes: string, no: string) =>
      match[Number(group)] ? yes : no,
    )
    .replace(/\\(\d)/g, (_, group: string) => match[Number(group)]?.slice(0, 40) ?? '')
    .trim()
    .replace(/^v(?=\d)|[.-]+$/g, '');
  return VERSION.test(version) && !HASH.test(version) ? version : '';
}

/** The most precise, then the highest. */
function bestVersion(versions: string[]): string | null {
  const precision = (version: string): number => version.split('.').length;
  const padded = (version: string): string => version.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
  const rank = (a: string, b: string): number =>
    precision(b) - precision(a) || compare(padded(b), padded(a)) || compare(a, b);
  return versions.filter(Boolean).sort(rank)[0] ?? null;
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function evidenceOf({ pattern: { field, key }, subject, match }: Hit): string {
  const source = key ? `${LABELS[field]} ${key.slice(0, 100)}` : LABELS[field];
  const isShownWhole = ['url', 'scriptSrc', 'xhr', 'meta'].includes(field);
  // A cookie's value may be a session's key.
  const shown = field === 'cookies' ? '' : isShownWhole ? subject : match[0];
  const text = (shown ? `${source}: ${shown}` : source).slice(0, MAX_EVIDENCE_LENGTH);
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toWellFormed();
}

/** Each pattern counts once, however many texts it matched. */
function technologyOf({ name, categories }: Rule, hits: Hit[]): Technology {
  hits.sort((a, b) => a.pattern.id - b.pattern.id || compare(a.subject, b.subject));
  const firsts = hits.filter(({ pattern }, index) => pattern !== hits[index - 1]?.pattern);
  const version = bestVersion([...new Set(hits.map(versionOf))]);
  const versioned = version === null ? undefined : hits.find((hit) => versionOf(hit) === version);
  return {
    name,
    version,
    categories,
    confidence: Math.min(
      100,
      firsts.reduce((sum, { pattern }) => sum + pattern.confidence, 0),
    ),
    evidence: [...new Set([...(versioned ? [versioned] : []), ...firsts].map(evidenceOf))].slice(
      0,
      MAX_EVIDENCE,
    ),
  };
}

function addImplied(found: Found, rules: Map<string, Rule>, excluded: Set<string>): void {
  const queue = [...found];
  for (const [rule, { confidence: certainty }] of queue) {
    for (const { name, confidence: strength, version } of rule.implies) {
      const implied = rules.get(name);
      const confidence = Math.round((certainty * strength) / 100);
      if (implied === undefined || excluded.has(name) || confidence < MIN_CONFIDENCE) continue;
      const known = found.get(implied);
      if (known && known.confidence >= confidence) continue;
      const technology = {
        name,
        version: known?.version ?? (VERSION.test(version) ? version : null),
        categories: implied.categories,
        confidence,
        evidence: [impliedBy(rule.name), ...(known?.evidence ?? [])].slice(0, MAX_EVIDENCE),
      };
      found.set(implied, technology);
      queue.push([implied, technology]);
    }
  }
}

/** One of the technologies or categories that a rule requires is enough. */
function isSupported({ requires, requiresCategory }: Rule, found: Found): boolean {
  if (requires.length === 0 && requiresCategory.length === 0) return true;
  return found
    .keys()
    .some(
      ({ name, categoryIds }) =>
        requires.includes(name) || categoryIds.some((id) => requiresCategory.includes(id)),
    );
}

/** Takes in, round by round, what is matched and has its requirements met, with all that it implies. */
function admit(matched: Found, rules: Map<string, Rule>, excluded: Set<string>): Found {
  const found: Found = new Map();
  const waiting = new Map(matched.entries().filter(([{ name }]) => !excluded.has(name)));
  for (;;) {
    const ready = [...waiting].filter(([rule]) => isSupported(rule, found));
    if (ready.length === 0) break;
    for (const [rule, technology] of ready) {
      waiting.delete(rule);
      if (technology.confidence >= MIN_CONFIDENCE) found.set(rule, technology);
    }
    addImplied(found, rules, excluded);
  }
  // A match too weak to count may still know the version of what is implied.
  for (const [rule, technology] of found) technology.version ??= matched.get(rule)?.version ?? null;
  return found;
}

/** Turns hits, in any order, into technologies by name. */
export function conclude(hits: Hit[], rules: Map<string, Rule>): Technology[] {
  const groups = [...Map.groupBy(hits, ({ pattern }) => pattern.rule)].sort(([a], [b]) =>
    compare(a.name, b.name),
  );
  const matched: Found = new Map(groups.map(([rule, own]) => [rule, technologyOf(rule, own)]));
  const excluded = new Set<string>();
  let found = admit(matched, rules, excluded);
  // Of two that exclude each other, the surer stays.
  for (const [rule] of [...found].sort(([, a], [, b]) => b.confidence - a.confidence)) {
    if (!excluded.has(rule.name)) for (const name of rule.excludes) excluded.add(name);
  }
  if (found.keys().some(({ name }) => excluded.has(name))) found = admit(matched, rules, excluded);
  return [...found.values()].sort(byName).slice(0, MAX_TECHNOLOGIES);
}
