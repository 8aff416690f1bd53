import type { Condition, SearchQuery } from '../../model/search.ts';
import { placeholders } from '../store/values.ts';
import { domainSearch } from '../tables/results.ts';
import type { SqlValue } from './codec.ts';

export interface Sql {
  text: string;
  parameters: SqlValue[];
}

/** SQL's own logic is three-valued, so "not known" only has to come out as NULL. */
function conditionSql(condition: Condition, parameters: SqlValue[]): string {
  switch (condition.kind) {
    case 'and':
    case 'or': {
      if (condition.of.length === 0) return condition.kind === 'and' ? '1' : '0';
      const parts = condition.of.map((part) => conditionSql(part, parameters));
      return `(${parts.join(` ${condition.kind.toUpperCase()} `)})`;
    }
    case 'not':
      return `(NOT ${conditionSql(condition.of, parameters)})`;
    case 'tokens': {
      // Tokens hold no quotes, so a quoted token can only match a whole member of the JSON array.
      const holds = (token: string): string => {
        parameters.push(`"${token}"`);
        return `instr(coalesce(${condition.column}, ''), ?) > 0`;
      };
      const known = condition.known === null ? '1' : holds(condition.known);
      return `(CASE WHEN ${known} THEN ${condition.anyOf.map(holds).join(' OR ') || '0'} END)`;
    }
    case 'text':
      parameters.push(...condition.anyOf);
      return condition.anyOf.length === 0
        ? `(${condition.column} <> ${condition.column})`
        : `(${condition.column} IN (${placeholders(condition.anyOf.length)}))`;
    case 'range':
      parameters.push(condition.gte ?? -Number.MAX_SAFE_INTEGER, condition.lte ?? Number.MAX_SAFE_INTEGER);
      return `(${condition.column} BETWEEN ? AND ?)`;
  }
}

function matching(where: Condition, parameters: SqlValue[]): string {
  return `FROM ${domainSearch.name} WHERE _live = 1 AND ${conditionSql(where, parameters)}`;
}

export function countSql(where: Condition): Sql {
  const parameters: SqlValue[] = [];
  return { text: `SELECT count(*) ${matching(where, parameters)}`, parameters };
}

/** Selects the name and sort value of one match more than the limit. */
export function searchSql({ where, order, after, limit }: SearchQuery): Sql {
  const parameters: SqlValue[] = [];
  const from = matching(where, parameters);
  const [direction, beyond] = order?.descending ? ['DESC', '<'] : ['ASC', '>'];

  if (order === null || order.column === 'name') {
    const start = after ? `AND name ${beyond} ?` : '';
    parameters.push(...(after ? [after.name] : []), limit + 1);
    return { text: `SELECT name, NULL ${from} ${start} ORDER BY name ${direction} LIMIT ?`, parameters };
  }

  const { column } = order;
  let start = '';
  if (after?.value === null) {
    start = `AND ${column} IS NULL AND name > ?`;
    parameters.push(after.name);
  } else if (after) {
    start = `AND (${column} IS NULL OR ${column} ${beyond} ? OR (${column} = ? AND name > ?))`;
    parameters.push(after.value, after.value, after.name);
  }
  parameters.push(limit + 1);
  return {
    text: `SELECT name, ${column} ${from} ${start} ORDER BY ${column} ${direction} NULLS LAST, name LIMIT ?`,
    parameters,
  };
}
