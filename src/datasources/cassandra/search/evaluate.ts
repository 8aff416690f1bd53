import type { Condition, Listed, NumberColumn, TextColumn, TokenColumn } from '../../../model/search.ts';

/** A row of the projection, with the columns that the query needs, and the lists that name it. */
export type Candidate = { name: string; lists: Listed[] } & Record<TokenColumn, string[]> &
  Record<NumberColumn, number | Date | null> &
  Record<TextColumn, string | null>;

/** Three-valued: null is "not known". */
export function evaluate(condition: Condition, row: Candidate): boolean | null {
  switch (condition.kind) {
    case 'and':
    case 'or': {
      const decisive = condition.kind === 'or';
      let result: boolean | null = !decisive;
      for (const part of condition.of) {
        const value = evaluate(part, row);
        if (value === decisive) return decisive;
        if (value === null) result = null;
      }
      return result;
    }
    case 'not': {
      const result = evaluate(condition.of, row);
      return result === null ? null : !result;
    }
    case 'unknown':
      return evaluate(condition.of, row) === null;
    case 'masked':
      return evaluate(condition.shownWhere, row) ? evaluate(condition.of, row) : null;
    case 'tokens':
    case 'span': {
      const held = row[condition.column];
      const isFound =
        condition.kind === 'span'
          ? held.some((token) => token >= condition.from && token < condition.to)
          : condition.anyOf.some((token) => held.includes(token));
      return isFound || condition.known === null || held.includes(condition.known) ? isFound : null;
    }
    case 'text': {
      const value = row[condition.column];
      return value === null ? null : condition.anyOf.includes(value);
    }
    case 'range': {
      const value = row[condition.column]?.valueOf();
      if (value === undefined) return null;
      return value >= (condition.gte ?? -Infinity) && value <= (condition.lte ?? Infinity);
    }
    case 'prefix':
      return row.name.startsWith(condition.prefix);
    case 'listed':
      return row.lists.includes(condition);
  }
}

export function leavesOf(condition: Condition): Condition[] {
  if (condition.kind === 'masked') return [condition.of, condition.shownWhere].flatMap(leavesOf);
  return 'of' in condition ? [condition.of].flat().flatMap(leavesOf) : [condition];
}
