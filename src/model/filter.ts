import { domainToASCII } from 'node:url';
import { Refusal } from './errors.ts';
import type { SiteStatus } from './findings.ts';
import { type Condition, token, type TokenColumn } from './search.ts';

export const MAX_FILTER_DEPTH = 16;
export const MAX_FILTER_VALUES = 500;
const MAX_VALUE_LENGTH = 200;

export interface IntRange {
  gte?: number | null;
  lte?: number | null;
}

/** Fields are joined by AND. A null field is the same as an omitted one. */
export interface DomainFilter {
  and?: DomainFilter[] | null;
  or?: DomainFilter[] | null;
  not?: DomainFilter | null;
  tld?: string[] | null;
  status?: SiteStatus[] | null;
  technology?: string[] | null;
  mobilePerformanceScore?: IntRange | null;
}

function hasToken(column: TokenColumn, kind: string, values: string[]): Condition {
  return {
    kind: 'tokens',
    column,
    anyOf: values.map((value) => token(kind, value.trim())),
    known: token('known', kind),
  };
}

function suffixOf(text: string): string {
  const bare = text.trim().replace(/^\.|\.$/g, '');
  return domainToASCII(bare) || encodeURIComponent(bare.toWellFormed());
}

export function compileFilter(filter: DomainFilter | null | undefined): Condition {
  const refuse = (problem: string): Refusal =>
    new Refusal('LIMIT_EXCEEDED', `The filter ${problem}.`, ['filter']);
  let size = 0;

  const compile = (part: DomainFilter, depth: number): Condition => {
    const { and, or, not, tld, status, technology, mobilePerformanceScore: score } = part;
    const values = [tld ?? [], status ?? [], technology ?? []].flat();
    size += 1 + values.length;
    if (depth > MAX_FILTER_DEPTH) throw refuse(`is nested more than ${MAX_FILTER_DEPTH} deep`);
    if (size > MAX_FILTER_VALUES) throw refuse(`holds more than ${MAX_FILTER_VALUES} parts and values`);
    if (values.some(({ length }) => length > MAX_VALUE_LENGTH))
      throw refuse(`holds a value of over ${MAX_VALUE_LENGTH} characters`);

    const deeper = (inner: DomainFilter): Condition => compile(inner, depth + 1);
    const of = (and ?? []).map(deeper);
    if (or) of.push({ kind: 'or', of: or.map(deeper) });
    if (not) of.push({ kind: 'not', of: deeper(not) });
    if (tld) of.push({ kind: 'text', column: 'tld', anyOf: tld.map(suffixOf) });
    if (status) of.push(hasToken('probe_tokens', 'status', status));
    if (technology) of.push(hasToken('tech_tokens', 'tech', technology));
    if (score)
      of.push({
        kind: 'range',
        column: 'mobile_performance_score',
        gte: score.gte ?? null,
        lte: score.lte ?? null,
      });
    return { kind: 'and', of };
  };
  return compile(filter ?? {}, 1);
}
