/** The search projection's columns, by how a filter may test them. */
export type TokenColumn = 'audience' | 'probe_tokens' | 'tech_tokens';
export type NumberColumn = 'mobile_performance_score';
export type TextColumn = 'tld';

export type SearchRow = { name: string } & Record<TokenColumn, string[]> &
  Record<NumberColumn, number | null> &
  Record<TextColumn, string | null>;

/** A filter, compiled. A `tokens` test is unknown unless the row holds its `known` token. */
export type Condition =
  | { kind: 'and' | 'or'; of: Condition[] }
  | { kind: 'not'; of: Condition }
  | { kind: 'tokens'; column: TokenColumn; anyOf: string[]; known: string | null }
  | { kind: 'text'; column: TextColumn; anyOf: string[] }
  | { kind: 'range'; column: NumberColumn; gte: number | null; lte: number | null };

/** Rows without a value come last in either direction, and ties go by rising name. */
export interface Order {
  column: 'name' | NumberColumn;
  descending: boolean;
}

/** A place in a result list that stays valid while rows arrive. */
export interface Position {
  name: string;
  value: number | null;
}

export interface SearchQuery {
  where: Condition;
  /** Null takes whichever stable order the store serves most cheaply. */
  order: Order | null;
  after: Position | null;
  limit: number;
}

export interface SearchPage {
  matches: Position[];
  /** Where to go on from; null at the end. It can lie beyond the last match. */
  next: Position | null;
}

export interface Count {
  value: number;
  isExact: boolean;
}

/** Builds a token such as `tech:wordpress`. Escaping leaves nothing that a store could read as syntax. */
export function token(kind: string, value: string): string {
  return `${kind}:${encodeURIComponent(value.toWellFormed().toLowerCase())}`;
}

/** Three-valued: null is "not known". */
export function evaluate(condition: Condition, row: SearchRow): boolean | null {
  switch (condition.kind) {
    case 'and':
    case 'or': {
      const decisive = condition.kind === 'or';
      const results = condition.of.map((part) => evaluate(part, row));
      if (results.includes(decisive)) return decisive;
      return results.includes(null) ? null : !decisive;
    }
    case 'not': {
      const result = evaluate(condition.of, row);
      return result === null ? null : !result;
    }
    case 'tokens': {
      const held = row[condition.column];
      if (condition.known !== null && !held.includes(condition.known)) return null;
      return condition.anyOf.some((wanted) => held.includes(wanted));
    }
    case 'text': {
      const value = row[condition.column];
      return value === null ? null : condition.anyOf.includes(value);
    }
    case 'range': {
      const value = row[condition.column];
      return value === null
        ? null
        : value >= (condition.gte ?? -Infinity) && value <= (condition.lte ?? Infinity);
    }
  }
}

export function positionOf(row: SearchRow, order: Order | null): Position {
  return { name: row.name, value: order === null || order.column === 'name' ? null : row[order.column] };
}

function compare(a: Position, b: Position, order: Order | null): number {
  const direction = order?.descending ? -1 : 1;
  const byName = a.name < b.name ? -1 : Number(a.name > b.name);
  if (order === null || order.column === 'name') return direction * byName;
  if (a.value === b.value) return byName;
  if (a.value === null || b.value === null) return a.value === null ? 1 : -1;
  return direction * (a.value - b.value);
}

/** Cuts a page from up to `limit + 1` ordered matches; the extra one only proves that there is more. */
export function pageOfMatches(ordered: Position[], limit: number): SearchPage {
  const matches = ordered.slice(0, limit);
  return { matches, next: ordered.length > limit ? (matches.at(-1) ?? null) : null };
}

/** Answers a query from rows that are already in memory. */
export function searchRows(rows: SearchRow[], { where, order, after, limit }: SearchQuery): SearchPage {
  const ordered = rows
    .filter((row) => evaluate(where, row) === true)
    .map((row) => positionOf(row, order))
    .filter((position) => after === null || compare(position, after, order) > 0)
    .sort((a, b) => compare(a, b, order));
  return pageOfMatches(ordered, limit);
}
