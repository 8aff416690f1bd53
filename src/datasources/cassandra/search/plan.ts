// SAI has AND, but no OR and no NOT. A plan is a few AND queries that between them find every match, and some more.
import { type Condition, type Listed, nameKeys } from '../../../model/search.ts';
import { domainSearch } from '../../tables/results.ts';

const MAX_BRANCHES = 12;
const MAX_TESTS = 8;
const WIDEST = { int: 2 ** 31 - 1, time: 8.64e15 };

export interface Test {
  column: string;
  operator: 'CONTAINS' | '=' | '>=' | '<=';
  value: string | number;
}

/** No branch means that nothing can match; a branch without tests, that anything can. */
export type Branches = Test[][];
const ANYTHING: Branches = [[]];

function each(column: string, operator: Test['operator'], values: Test['value'][]): Branches {
  if (!domainSearch.indexed.includes(column)) return ANYTHING;
  return anyOf(values.map((value) => [[{ column, operator, value }]]));
}

function range(column: string, least: number | null, greatest: number | null): Branches {
  const widest = domainSearch.types[column]?.kind === 'int' ? WIDEST.int : WIDEST.time;
  return allOf([each(column, '>=', [least ?? -widest]), each(column, '<=', [greatest ?? widest])]);
}

function anyOf(parts: Branches[]): Branches {
  const branches = parts.flat();
  return branches.length > MAX_BRANCHES || branches.some(({ length }) => length === 0) ? ANYTHING : branches;
}

/** A part that would make too many branches is left to the check of each row. */
function allOf(parts: Branches[]): Branches {
  return parts
    .toSorted((a, b) => a.length - b.length)
    .reduce(
      (branches, part) =>
        branches.length * part.length > MAX_BRANCHES
          ? branches
          : branches.flatMap((tests) => part.map((more) => [...tests, ...more])),
      ANYTHING,
    );
}

/** Covers the rows for which the condition is `wanted`, or, with `orUnknown`, is not the opposite. */
function cover(condition: Condition, wanted: boolean, orUnknown: boolean): Branches {
  switch (condition.kind) {
    case 'and':
    case 'or': {
      const parts = condition.of.map((part) => cover(part, wanted, orUnknown));
      return (condition.kind === 'and') === wanted ? allOf(parts) : anyOf(parts);
    }
    case 'not':
      return cover(condition.of, !wanted, orUnknown);
    case 'unknown':
      return wanted ? allOf([cover(condition.of, true, true), cover(condition.of, false, true)]) : ANYTHING;
    case 'prefix':
      return wanted && condition.prefix ? range('name_key', ...nameKeys(condition.prefix)) : ANYTHING;
    case 'text':
      // Every row that anyone may find has a suffix.
      if (orUnknown && condition.column !== 'tld') return ANYTHING;
      return wanted ? each(condition.column, '=', condition.anyOf) : ANYTHING;
    default:
      return orUnknown ? ANYTHING : coverKnown(condition, wanted);
  }
}

function coverKnown(condition: Condition, wanted: boolean): Branches {
  switch (condition.kind) {
    case 'masked':
      return cover(condition.of, wanted, false);
    case 'tokens':
    case 'span':
      if (condition.kind === 'tokens' && wanted) return each(condition.column, 'CONTAINS', condition.anyOf);
      return condition.known === null ? ANYTHING : each(condition.column, 'CONTAINS', [condition.known]);
    case 'range':
      return wanted
        ? range(condition.column, condition.gte, condition.lte)
        : range(condition.column, null, null);
    default:
      return ANYTHING;
  }
}

/** CQL refuses two restrictions of a kind on one scalar column, so the tightest stands for them. */
function distinct(tests: Test[]): Test[] {
  const kept = new Map<string, Test>();
  for (const test of tests) {
    const { column, operator, value } = test;
    const id = `${column} ${operator} ${operator === 'CONTAINS' ? value : ''}`;
    const held = kept.get(id)?.value;
    if (held === undefined || (operator === '>=' ? value > held : value < held)) kept.set(id, test);
  }
  return [...kept.values()].slice(0, MAX_TESTS);
}

export function branchesOf(where: Condition): Branches {
  return cover(where, true, false).map(distinct);
}

/** A list that names every match, and so is a shorter way to them than the indexes. */
export function requiredList(where: Condition): Listed | undefined {
  if (where.kind === 'listed') return where;
  return where.kind === 'and' ? where.of.map(requiredList).findLast(Boolean) : undefined;
}
