import { DAY_MS } from '../../src/model/clock.ts';
import type { Site } from './corpus.ts';
import { type Facts, NOW } from './sites.ts';

export interface Question {
  title: string;
  /** As the API takes it. */
  filter: object;
  orderBy?: { field: string; descending?: boolean };
  /** The same, said plainly, to check the answers by. */
  holds(site: Site): unknown;
}

const inDays = (days: number): Date => new Date(NOW + days * DAY_MS);
const uses = (facts: Facts, ...names: string[]): boolean =>
  facts.tech_served?.some(({ name }) => names.includes(name)) ?? false;
const isLive = (facts: Facts): boolean =>
  facts.site_status === 'UP' && !facts.is_parked && !facts.redirects_to;
const isWithin = (time: Date | null | undefined, from: number, to: number): boolean =>
  Number(time) >= NOW + from * DAY_MS && Number(time) <= NOW + to * DAY_MS;

export const QUESTIONS: Question[] = [
  {
    title: 'German WordPress shops, slow, no GA4, with email',
    filter: {
      ...{ technology: ['WordPress'], hasCartOrProduct: true, marketCountry: ['DE'], hasEmail: true },
      ...{ mobilePerformanceScore: { lte: 49 }, not: { tag: { vendor: 'ga4' } } },
    },
    holds: ({ facts }) =>
      uses(facts, 'WordPress') &&
      facts.has_cart_or_product &&
      facts.market_country === 'DE' &&
      facts.emails?.length &&
      Number(facts.mobile_performance_score) <= 49 &&
      facts.tag_verdicts?.tags.every(({ vendor }) => vendor !== 'ga4'),
  },
  {
    title: 'Everything, newest first',
    filter: {},
    orderBy: { field: 'FIRST_SEEN_AT', descending: true },
    holds: () => true,
  },
  {
    title: 'Live sites, by name',
    filter: { isLive: true },
    orderBy: { field: 'NAME' },
    holds: ({ facts }) => isLive(facts),
  },
  {
    title: 'Shopify or WooCommerce in DE, AT or CH, slowest first',
    filter: { technology: ['Shopify', 'WooCommerce'], marketCountry: ['DE', 'AT', 'CH'] },
    orderBy: { field: 'MOBILE_PERFORMANCE_SCORE' },
    holds: ({ facts }) =>
      uses(facts, 'Shopify', 'WooCommerce') && ['DE', 'AT', 'CH'].includes(facts.market_country ?? ''),
  },
  {
    title: 'PHP older than 7.4',
    filter: { technologyVersion: { name: 'PHP', below: '7.4' } },
    holds: ({ facts }) =>
      facts.tech_served?.some(({ name, version }) => name === 'PHP' && parseFloat(version ?? '') < 7.4),
  },
  {
    title: 'Certificates that expire within a day, soonest first',
    filter: { certificateExpiresAt: { gte: inDays(0), lte: inDays(1) } },
    orderBy: { field: 'CERTIFICATE_EXPIRES_AT' },
    holds: ({ cells }) => isWithin(cells.certificate_expires_at, 0, 1),
  },
  {
    title: 'Businesses with a phone, never audited',
    filter: { siteType: ['BUSINESS'], hasPhone: true, unknown: ['MOBILE_PERFORMANCE_SCORE'] },
    holds: ({ facts }) => facts.site_type === 'BUSINESS' && facts.phone && !facts.lighthouse_fetch_time,
  },
  {
    title: 'Neither WordPress nor Wix, and hosted outside the US',
    filter: { not: { or: [{ technology: ['WordPress', 'Wix'] }, { hostingCountry: ['US'] }] } },
    holds: ({ facts }) =>
      facts.tech_served_partial === false && !uses(facts, 'WordPress', 'Wix') && facts.country_code !== 'US',
  },
  {
    title: 'Names that start with "ba", first seen this month',
    filter: { namePrefix: 'ba', firstSeenAt: { gte: inDays(-30) } },
    holds: ({ name, cells }) => name.startsWith('ba') && isWithin(cells.first_seen_at, -30, 0),
  },
  {
    title: 'Tracked by me and down, last checked first',
    filter: { trackedByMe: true, status: ['DOWN'] },
    orderBy: { field: 'LAST_CHECKED_AT', descending: true },
    holds: ({ facts, isTracked }) => isTracked && facts.site_status === 'DOWN',
  },
];
