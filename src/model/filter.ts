import type { SiteType } from './classification.ts';
import { Refusal } from './errors.ts';
import { cleanPrefix, cleanValue, versionSpan } from './filter-values.ts';
import type { CertificateProblem, SiteStatus } from './findings.ts';
import {
  anyTestOf,
  FACET_FIELDS,
  type FieldName,
  FIELDS,
  GUARDED_FIELDS,
  isAnyOf,
  NUMBER_FIELDS,
  type NumberField,
} from './search-fields.ts';
import { type Condition, token } from './search.ts';
import type { TagState } from './tags.ts';

export const MAX_FILTER_DEPTH = 16;
export const MAX_FILTER_VALUES = 500;

type Nullable<T> = { [Name in keyof T]?: T[Name] | null };
export type Range<T> = Nullable<{ gte: T; lte: T }>;
export type VersionFilter = { name: string } & Nullable<{ is: string; atLeast: string; below: string }>;
export type TagFilter = { vendor: string } & Nullable<{ state: TagState[] }>;

type Ranges = { [Name in NumberField]: Range<Name extends `${string}At` ? Date : number> };

/** Fields are joined by AND. A null field is the same as an omitted one. */
export interface DomainFilter
  extends
    Nullable<Ranges>,
    Nullable<{
      namePrefix: string;
      tld: string[];
      source: string[];
      trackedByMe: boolean;
      status: SiteStatus[];
      isParked: boolean;
      redirectsElsewhere: boolean;
      isLive: boolean;
      technology: string[];
      technologyCategory: string[];
      technologyVersion: VersionFilter;
      siteType: SiteType[];
      siteCategory: string[];
      hostingCountry: string[];
      asNumber: number[];
      marketCountry: string[];
      language: string[];
      hasEmail: boolean;
      hasPhone: boolean;
      hasCartOrProduct: boolean;
      acceptsMail: boolean;
      certificateProblem: CertificateProblem[];
      isRegistered: boolean;
      registrar: string[];
      carbonRating: string[];
      tag: TagFilter;
      unknown: FieldName[];
    }> {
  and?: DomainFilter[] | null;
  or?: DomainFilter[] | null;
  not?: DomainFilter | null;
  undecided?: DomainFilter | null;
}

/** What a filter means depends on who asks. */
export interface FilterContext {
  tracked: Condition;
  /** Where the asker may know the guarded fields; undefined for everywhere. */
  insiderWhere: Condition | undefined;
  tagVendors: readonly string[];
}

export interface CompiledFilter {
  where: Condition;
  /** The tests in it whose being unknown can leave it undecided. */
  tests: Map<FieldName, Condition[]>;
}

export function shownTo({ insiderWhere }: FilterContext, name: FieldName): Condition | undefined {
  return GUARDED_FIELDS.includes(name) ? insiderWhere : undefined;
}

function masked(context: FilterContext, name: FieldName, test: Condition): Condition {
  const shownWhere = shownTo(context, name);
  return shownWhere ? { kind: 'masked', of: test, shownWhere } : test;
}

export function isUnknown(context: FilterContext, name: FieldName): Condition {
  return { kind: 'unknown', of: masked(context, name, anyTestOf(name)) };
}

function is(wanted: boolean, condition: Condition): Condition {
  return wanted ? condition : { kind: 'not', of: condition };
}

function tagTest({ vendor, state }: TagFilter, { tagVendors }: FilterContext): Condition {
  const key = cleanValue('tag', vendor, tagVendors);
  if (!state) return isAnyOf('tag', [key]);
  const anyOf = [...new Set(state)].map((name) => token('tag-state', `${key} ${name}`));
  return { kind: 'tokens', column: 'tags_tokens', anyOf, known: token('known', 'tag-state') };
}

/** The tests of one filter's own fields. */
function* testsOf(part: DomainFilter, context: FilterContext): Generator<[FieldName, Condition]> {
  for (const name of FACET_FIELDS) {
    if (name === 'tag') continue;
    const values = [part[name] ?? []].flat().map((value) => cleanValue(name, String(value)));
    if ((part[name] ?? null) !== null) yield [name, isAnyOf(name, values)];
  }
  for (const name of NUMBER_FIELDS) {
    const { gte, lte } = part[name] ?? {};
    const bounds = { gte: gte?.valueOf() ?? null, lte: lte?.valueOf() ?? null };
    if (part[name]) yield [name, { kind: 'range', column: FIELDS[name].column, ...bounds }];
  }
  if (part.tag) yield ['tag', tagTest(part.tag, context)];
  if (part.technologyVersion) {
    const name = cleanValue('technology', part.technologyVersion.name);
    const of = [isAnyOf('technology', [name]), versionSpan({ ...part.technologyVersion, name })];
    yield ['technology', { kind: 'and', of }];
  }
}

const LIVE: DomainFilter = { status: ['UP'], isParked: false, redirectsElsewhere: false };

function sizeOf(part: DomainFilter): number {
  const fields = Object.entries(part).filter(([name]) => !['and', 'or', 'not', 'undecided'].includes(name));
  return fields.reduce((size, [, value]) => size + [(value as unknown) ?? []].flat().length, 1);
}

export function compileFilter(filter: DomainFilter | null, context: FilterContext): CompiledFilter {
  const refuse = (problem: string): Refusal =>
    new Refusal('LIMIT_EXCEEDED', `The filter ${problem}.`, ['filter']);
  const tests: CompiledFilter['tests'] = new Map();
  let size = 0;

  const own = (part: DomainFilter, isOpen: boolean): Condition[] =>
    Array.from(testsOf(part, context), ([name, bare]) => {
      const test = masked(context, name, bare);
      if (isOpen) tests.set(name, [...(tests.get(name) ?? []), test]);
      return test;
    });

  const compile = (part: DomainFilter, depth: number, isOpen: boolean): Condition => {
    size += sizeOf(part);
    if (depth > MAX_FILTER_DEPTH) throw refuse(`is nested more than ${MAX_FILTER_DEPTH} deep`);
    if (size > MAX_FILTER_VALUES) throw refuse(`holds more than ${MAX_FILTER_VALUES} parts and values`);

    const { and, or, not, undecided, unknown, namePrefix, trackedByMe, isLive } = part;
    const deeper = (inner: DomainFilter): Condition => compile(inner, depth + 1, isOpen);
    const of = [...own(part, isOpen), ...(and ?? []).map(deeper)];
    if (or) of.push({ kind: 'or', of: or.map(deeper) });
    if (not) of.push({ kind: 'not', of: deeper(not) });
    if (undecided) of.push({ kind: 'unknown', of: compile(undecided, depth + 1, false) });
    if (unknown) of.push({ kind: 'or', of: unknown.map((name) => isUnknown(context, name)) });
    if (namePrefix) of.push({ kind: 'prefix', prefix: cleanPrefix(namePrefix) });
    if (typeof trackedByMe === 'boolean') of.push(is(trackedByMe, context.tracked));
    if (typeof isLive === 'boolean') of.push(is(isLive, { kind: 'and', of: own(LIVE, isOpen) }));
    return { kind: 'and', of };
  };
  return { where: compile(filter ?? {}, 1, true), tests };
}
