import { type Condition, type NumberColumn, type TextColumn, token, type TokenColumn } from './search.ts';

/** A value that filters can test: where the projection holds it, and which scanner finds it. */
export type Field = { scanner: string | null } & (
  | { type: 'tokens'; column: TokenColumn; kind: string }
  | { type: 'text'; column: TextColumn }
  | { type: 'number'; column: NumberColumn }
);

type FieldOf<Type> = Extract<Field, { type: Type }>;

function tokens(
  scanner: string,
  kind: string,
  column = `${scanner}_tokens` as TokenColumn,
): FieldOf<'tokens'> {
  return { type: 'tokens', scanner, column, kind };
}

function number(scanner: string | null, column: NumberColumn): FieldOf<'number'> {
  return { type: 'number', scanner, column };
}

export const FIELDS = {
  tld: { type: 'text', scanner: null, column: 'tld' },
  source: { type: 'text', scanner: null, column: 'source' },
  status: tokens('probe', 'status'),
  isParked: tokens('probe', 'parked'),
  redirectsElsewhere: tokens('probe', 'redirects'),
  technology: tokens('tech', 'tech'),
  technologyCategory: tokens('tech', 'tech-category'),
  siteType: tokens('classify', 'type'),
  siteCategory: tokens('classify', 'category'),
  hostingCountry: tokens('geo', 'hosting-country'),
  asNumber: tokens('geo', 'as'),
  marketCountry: tokens('site', 'market'),
  language: tokens('site', 'language'),
  hasEmail: tokens('site', 'email'),
  hasPhone: tokens('site', 'phone'),
  hasCartOrProduct: tokens('site', 'shop'),
  acceptsMail: tokens('dns', 'mail'),
  certificateProblem: tokens('tls', 'certificate-problem'),
  isRegistered: tokens('whois', 'registered'),
  registrar: tokens('whois', 'registrar'),
  carbonRating: tokens('carbon', 'carbon'),
  tag: tokens('tags', 'tag'),
  mobilePerformanceScore: number('lighthouse', 'mobile_performance_score'),
  mobileAccessibilityScore: number('lighthouse', 'mobile_accessibility_score'),
  mobileBestPracticesScore: number('lighthouse', 'mobile_best_practices_score'),
  mobileSeoScore: number('lighthouse', 'mobile_seo_score'),
  desktopPerformanceScore: number('lighthouse', 'desktop_performance_score'),
  desktopAccessibilityScore: number('lighthouse', 'desktop_accessibility_score'),
  desktopBestPracticesScore: number('lighthouse', 'desktop_best_practices_score'),
  desktopSeoScore: number('lighthouse', 'desktop_seo_score'),
  registeredAt: number('whois', 'registered_at'),
  registrationExpiresAt: number('whois', 'registration_expires_at'),
  certificateExpiresAt: number('tls', 'certificate_expires_at'),
  firstSeenAt: number(null, 'first_seen_at'),
  lastCheckedAt: number('probe', 'last_checked_at'),
} as const satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;
export type NumberField = {
  [Name in FieldName]: (typeof FIELDS)[Name]['type'] extends 'number' ? Name : never;
}[FieldName];
export type FacetField = Exclude<FieldName, NumberField>;

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];
export const NUMBER_FIELDS = FIELD_NAMES.filter((name) => FIELDS[name].type === 'number') as NumberField[];
export const FACET_FIELDS = FIELD_NAMES.filter((name) => FIELDS[name].type !== 'number') as FacetField[];

/** That a user brought a name, and when, is told only to its watchers and to admins. */
export const GUARDED_FIELDS: readonly FieldName[] = ['source', 'firstSeenAt'];

export function isAnyOf(name: FacetField, values: string[]): Condition {
  const field = FIELDS[name];
  if (field.type === 'text') return { kind: 'text', column: field.column, anyOf: [...new Set(values)] };
  const anyOf = [...new Set(values.map((value) => token(field.kind, value)))];
  // One look tells both the technologies and their categories.
  const known = token('known', name === 'technologyCategory' ? 'tech' : field.kind);
  return { kind: 'tokens', column: field.column, anyOf, known };
}

/** Unknown exactly where the field is. */
export function anyTestOf(name: FieldName): Condition {
  const field = FIELDS[name];
  return field.type === 'number'
    ? { kind: 'range', column: field.column, gte: null, lte: null }
    : isAnyOf(name as FacetField, []);
}
