import type { DomainFilter, FacetField } from '../generated/operations.ts';

export type Kind = 'list' | 'numbers' | 'text' | 'flag' | 'scores' | 'dates' | 'tag' | 'version';

export interface FilterField {
  label: string;
  kind: Kind;
  /** Where its values are suggested from. */
  facet?: FacetField;
  /** Its values are the API's own codes. */
  isCoded?: boolean;
}

export type FieldName = Exclude<
  keyof DomainFilter,
  'and' | 'or' | 'not' | 'undecided' | 'unknown' | 'isLive'
>;

/** A field that the API gains does not compile until it is here. */
export const FIELDS: Record<FieldName, FilterField> = {
  technology: { label: 'Technology', kind: 'list', facet: 'TECHNOLOGY' },
  technologyCategory: { label: 'Technology category', kind: 'list', facet: 'TECHNOLOGY_CATEGORY' },
  technologyVersion: { label: 'Technology version', kind: 'version' },
  tag: { label: 'Tag', kind: 'tag', facet: 'TAG' },
  marketCountry: { label: 'Market', kind: 'list', facet: 'MARKET_COUNTRY' },
  language: { label: 'Language', kind: 'list', facet: 'LANGUAGE' },
  siteCategory: { label: 'Category', kind: 'list', facet: 'SITE_CATEGORY' },
  siteType: { label: 'Site type', kind: 'list', facet: 'SITE_TYPE', isCoded: true },
  hasCartOrProduct: { label: 'Shows a shop', kind: 'flag' },
  hasEmail: { label: 'Shows an email address', kind: 'flag' },
  hasPhone: { label: 'Shows a phone number', kind: 'flag' },
  mobilePerformanceScore: { label: 'Mobile performance', kind: 'scores' },
  mobileAccessibilityScore: { label: 'Mobile accessibility', kind: 'scores' },
  mobileBestPracticesScore: { label: 'Mobile best practices', kind: 'scores' },
  mobileSeoScore: { label: 'Mobile SEO', kind: 'scores' },
  desktopPerformanceScore: { label: 'Desktop performance', kind: 'scores' },
  desktopAccessibilityScore: { label: 'Desktop accessibility', kind: 'scores' },
  desktopBestPracticesScore: { label: 'Desktop best practices', kind: 'scores' },
  desktopSeoScore: { label: 'Desktop SEO', kind: 'scores' },
  carbonRating: { label: 'Carbon rating', kind: 'list', facet: 'CARBON_RATING' },
  status: { label: 'Status', kind: 'list', facet: 'STATUS', isCoded: true },
  isParked: { label: 'Parked', kind: 'flag' },
  redirectsElsewhere: { label: 'Redirects elsewhere', kind: 'flag' },
  namePrefix: { label: 'Start of the name', kind: 'text' },
  tld: { label: 'Suffix', kind: 'list', facet: 'TLD' },
  hostingCountry: { label: 'Hosting country', kind: 'list', facet: 'HOSTING_COUNTRY' },
  asNumber: { label: 'AS number', kind: 'numbers', facet: 'AS_NUMBER' },
  acceptsMail: { label: 'Accepts mail', kind: 'flag' },
  certificateProblem: {
    label: 'Certificate problem',
    kind: 'list',
    facet: 'CERTIFICATE_PROBLEM',
    isCoded: true,
  },
  certificateExpiresAt: { label: 'Certificate expiry', kind: 'dates' },
  isRegistered: { label: 'Registered', kind: 'flag' },
  registrar: { label: 'Registrar', kind: 'list', facet: 'REGISTRAR' },
  registeredAt: { label: 'Registration date', kind: 'dates' },
  registrationExpiresAt: { label: 'Registration expiry', kind: 'dates' },
  source: { label: 'Source', kind: 'list', facet: 'SOURCE' },
  firstSeenAt: { label: 'First seen', kind: 'dates' },
  lastCheckedAt: { label: 'Last checked', kind: 'dates' },
  trackedByMe: { label: 'Tracked by me', kind: 'flag' },
};
