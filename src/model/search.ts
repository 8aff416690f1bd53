/** The search projection's columns, by how a filter may test them. */
export const TOKEN_COLUMNS = [
  'audience',
  'probe_tokens',
  'dns_tokens',
  'tls_tokens',
  'site_tokens',
  'whois_tokens',
  'geo_tokens',
  'classify_tokens',
  'tags_tokens',
  'carbon_tokens',
  'tech_tokens',
] as const;
export const TEXT_COLUMNS = ['tld', 'source'] as const;
/** Whole numbers. Times count milliseconds. */
export const NUMBER_COLUMNS = [
  'mobile_performance_score',
  'mobile_accessibility_score',
  'mobile_best_practices_score',
  'mobile_seo_score',
  'desktop_performance_score',
  'desktop_accessibility_score',
  'desktop_best_practices_score',
  'desktop_seo_score',
  'registered_at',
  'registration_expires_at',
  'certificate_expires_at',
  'first_seen_at',
  'last_checked_at',
] as const;

export type TokenColumn = (typeof TOKEN_COLUMNS)[number];
export type TextColumn = (typeof TEXT_COLUMNS)[number];
export type NumberColumn = (typeof NUMBER_COLUMNS)[number];

/** One user's names in a table keyed by `uid` and `name`; with a `group`, only those of that `group_name`. */
export interface Listed {
  kind: 'listed';
  table: string;
  uid: string;
  group: string | null;
}

/** A filter, compiled. Its value for a row is true, false or unknown. */
export type Condition =
  | { kind: 'and' | 'or'; of: Condition[] }
  | { kind: 'not'; of: Condition }
  /** True where `of` is unknown, and false elsewhere. */
  | { kind: 'unknown'; of: Condition }
  /** As `of` where `shownWhere` is true, and unknown elsewhere. */
  | { kind: 'masked'; of: Condition; shownWhere: Condition }
  /** True if the row holds one of them. If not: false if it holds `known`, or that is null; else unknown. */
  | { kind: 'tokens'; column: TokenColumn; anyOf: string[]; known: string | null }
  /** The same, for any token from `from` and before `to`. */
  | { kind: 'span'; column: TokenColumn; from: string; to: string; known: string }
  | { kind: 'text'; column: TextColumn; anyOf: string[] }
  | { kind: 'range'; column: NumberColumn; gte: number | null; lte: number | null }
  | { kind: 'prefix'; prefix: string }
  | Listed;

/** Rows without a value come last in either direction, and ties go by rising name. */
export interface Order {
  column: 'name' | NumberColumn;
  descending: boolean;
  /** Elsewhere, a row counts as having no value. */
  shownWhere?: Condition;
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
  /** A page's end shows in its cursor, so a page that is cut short ends only at such a row. */
  mayEndAt?: Condition;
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

/** Asks for the commonest values of a column: of a token column, those that start with `prefix`. */
export interface Tally {
  column: TokenColumn | TextColumn;
  prefix: string;
  limit: number;
  shownWhere?: Condition;
}

export interface SummaryQuery {
  where: Condition;
  /** Each is counted among the matches. */
  parts: Condition[];
  tallies: Tally[];
}

export type Tallied = [value: string, count: number];

/** When it is not exact, every figure is of the `total` matches that the budget reached. */
export interface Summary {
  total: number;
  isExact: boolean;
  parts: number[];
  tallies: Tallied[][];
}

/** Sorts after every character of a name or token. */
export const AFTER_ALL = '\x7f';

/** Longer values are cut, since SAI refuses a whole row for one term over 8 kB. */
export const MAX_VALUE_LENGTH = 200;

/** Builds a token such as `tech:wordpress`. Escaping leaves nothing that a store could read as syntax. */
export function token(kind: string, value: string): string {
  return `${kind}:${encodeURIComponent(value.toLowerCase().slice(0, MAX_VALUE_LENGTH).toWellFormed())}`;
}

/** A technology's version as a token that sorts as versions do: each number is led by its length. */
export function versionToken(technology: string, version: string): string {
  const parts = (
    version
      .slice(0, MAX_VALUE_LENGTH)
      .toLowerCase()
      .match(/\d+|[a-z]+/g) ?? []
  ).map((part) => {
    const digits = /^0*(\d+)$/.exec(part)?.[1];
    return digits === undefined ? `${part}.` : `${Math.min(digits.length, 9)}${digits}.`;
  });
  return `${token('tech-version', technology)}/${parts.join('')}`;
}

const NAME_ALPHABET = '-.0123456789_abcdefghijklmnopqrstuvwxyz';
// 40 to this power is a safe integer.
const NAME_KEY_LENGTH = 9;

/**
 * SAI has ranges on numbers only, so a name's start is indexed as one. These are the least and greatest key of the
 * names that start with this text. A name's own key is the least.
 */
export function nameKeys(start: string): [least: number, greatest: number] {
  const base = NAME_ALPHABET.length + 1;
  let least = 0;
  for (let at = 0; at < NAME_KEY_LENGTH; at++)
    least = least * base + (at < start.length ? NAME_ALPHABET.indexOf(start.charAt(at)) + 1 : 0);
  return [least, least + base ** Math.max(0, NAME_KEY_LENGTH - start.length) - 1];
}

export function compareNames(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function comparePositions(a: Position, b: Position, order: Order): number {
  const direction = order.descending ? -1 : 1;
  if (order.column === 'name') return direction * compareNames(a.name, b.name);
  if (a.value === b.value) return compareNames(a.name, b.name);
  if (a.value === null || b.value === null) return a.value === null ? 1 : -1;
  return direction * (a.value - b.value);
}

/** Cuts a page from up to `limit + 1` ordered matches; the extra one only proves that there is more. */
export function pageOfMatches(ordered: Position[], limit: number): SearchPage {
  const matches = ordered.slice(0, limit);
  return { matches, next: ordered.length > limit ? (matches.at(-1) ?? null) : null };
}

/** Ties go by value. */
export function commonest(counts: Iterable<Tallied>, limit: number): Tallied[] {
  return [...counts]
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1] || compareNames(a[0], b[0]))
    .slice(0, limit);
}
