import type { RuleFiles } from '../../model/technology.ts';
import { attributeOf, type Element, parseSelectors, type Selector } from './selectors.ts';

/** Rule fields whose patterns meet every text of their kind. */
export const TEXT_FIELDS = [
  'url',
  'html',
  'text',
  'css',
  'scripts',
  'scriptSrc',
  'xhr',
  'certIssuer',
] as const;
/** Rule fields whose patterns meet only the values of one name. */
export const NAMED_FIELDS = ['headers', 'cookies', 'meta', 'dns', 'js'] as const;

export type TextField = (typeof TEXT_FIELDS)[number];
/** `property` is what a `dom` rule reads from a live element. */
export type NamedField = (typeof NAMED_FIELDS)[number] | 'property';

export interface Rule {
  name: string;
  categoryIds: number[];
  categories: string[];
  implies: { name: string; confidence: number; version: string }[];
  excludes: string[];
  requires: string[];
  requiresCategory: number[];
}

export interface Pattern {
  /** Its place in the rule set, which puts evidence in a stable order. */
  id: number;
  rule: Rule;
  field: TextField | NamedField | 'dom';
  /** The header, cookie, meta tag, record type, global or selector; else empty. */
  key: string;
  regex: RegExp;
  confidence: number;
  /** A template such as `\1`, or empty. */
  version: string;
}

export interface DomPattern extends Pattern {
  selectors: Selector[];
  /** The text to match, if the element has it. */
  read(element: Element): string | undefined;
}

export interface PropertyProbe {
  key: string;
  selector: string;
  property: string;
}

export interface RuleSet {
  rules: Map<string, Rule>;
  patterns: Pattern[];
  domPatterns: DomPattern[];
  propertyProbes: PropertyProbe[];
  /** The patterns and selectors that could not be compiled, each after its technology's name. */
  unusable: string[];
}

const ANYTHING = /(?:)/;

function textsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(textsOf);
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.entries(value) : [];
}

/** Splits `head\;confidence:50\;version:\1`. */
function untag(text: string): { head: string; confidence: number; version: string } {
  if (!text.includes('\\;')) return { head: text, confidence: 100, version: '' };
  const [head = '', ...tags] = text.split('\\;');
  const tag = (name: string): string => tags.find((one) => one.startsWith(name))?.slice(name.length) ?? '';
  const confidence = parseInt(tag('confidence:'));
  return { head, confidence: confidence >= 0 ? Math.min(confidence, 100) : 100, version: tag('version:') };
}

/** The short forms of `dom` are selectors that need only exist. */
function domEntries(dom: unknown): [string, unknown][] {
  const short = textsOf(dom).map((text): [string, unknown] => {
    const { head } = untag(text);
    return [head, { exists: text.slice(head.length) }];
  });
  return [...short, ...entriesOf(dom)];
}

/** Hands each usable pattern of a field's value to `keep`. */
function compile(
  set: RuleSet,
  rule: Rule,
  field: Pattern['field'],
  key: string,
  value: unknown,
  keep: (pattern: Pattern) => void,
): void {
  if (value === undefined) return;
  for (const text of textsOf(value)) {
    const { head, confidence, version } = untag(text);
    const id = set.patterns.length + set.domPatterns.length;
    try {
      keep({ id, rule, field, key, regex: head ? new RegExp(head, 'i') : ANYTHING, confidence, version });
    } catch {
      set.unusable.push(`${rule.name}: ${head}`);
    }
  }
}

function addPatterns(set: RuleSet, rule: Rule, fields: Record<string, unknown>): void {
  const add = (field: TextField | NamedField, key: string, value: unknown): void =>
    compile(set, rule, field, key, value, (pattern) => set.patterns.push(pattern));
  for (const field of TEXT_FIELDS) add(field, '', fields[field]);
  for (const field of NAMED_FIELDS) {
    for (const [name, value] of entriesOf(fields[field]))
      add(
        field,
        field === 'js' ? name : field === 'dns' ? name.toUpperCase() : name.trim().toLowerCase(),
        value,
      );
  }

  for (const [selector, tests] of domEntries(fields.dom)) {
    const selectors = parseSelectors(selector);
    if (selectors === null) {
      set.unusable.push(`${rule.name}: ${selector}`);
      continue;
    }
    const addDom = (value: unknown, read: DomPattern['read']): void =>
      compile(set, rule, 'dom', selector.trim(), value, (pattern) =>
        set.domPatterns.push(Object.assign(pattern, { selectors, read })),
      );
    const { exists, text, attributes, properties } = Object.fromEntries(entriesOf(tests));
    addDom(exists, () => '');
    addDom(text, (element) => element.text.trim() || undefined);
    for (const [name, value] of entriesOf(attributes))
      addDom(value, (element) => attributeOf(element, name.toLowerCase()));
    for (const [property, value] of entriesOf(properties)) {
      const key = `${property} of ${selector}`;
      set.propertyProbes.push({ key, selector, property });
      add('property', key, value);
    }
  }
}

/** Compiles rules in the Wappalyzer format. Unknown fields are ignored, so that newer sets load. */
export function compileRules({ categories, technologies }: RuleFiles): RuleSet {
  const set: RuleSet = { rules: new Map(), patterns: [], domPatterns: [], propertyProbes: [], unusable: [] };
  for (const [name, fields] of technologies) {
    const categoryIds = textsOf(fields.cats).map(Number);
    const rule: Rule = set.rules.get(name) ?? {
      name,
      categoryIds,
      categories: categoryIds.flatMap((id) => categories.get(id) ?? []),
      implies: [],
      excludes: [],
      requires: [],
      requiresCategory: [],
    };
    set.rules.set(name, rule);
    for (const { head, confidence, version } of textsOf(fields.implies).map(untag))
      rule.implies.push({ name: head, confidence, version });
    rule.excludes.push(...textsOf(fields.excludes).map((text) => untag(text).head));
    rule.requires.push(...textsOf(fields.requires).map((text) => untag(text).head));
    rule.requiresCategory.push(...textsOf(fields.requiresCategory).map(Number));
    addPatterns(set, rule, fields);
  }
  return set;
}
