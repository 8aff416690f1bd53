// Made-up sites, skewed as the web is: a few suffixes, technologies and networks have most of them, and few are audited.
import type { DomainFacts } from '../../src/datasources/tables/domains-processed.ts';
import { CATEGORIES } from '../../src/model/classification.ts';
import { DAY_MS } from '../../src/model/clock.ts';
import type { Tag } from '../../src/model/tags.ts';
import type { Technology } from '../../src/model/technology.ts';
import { scramble } from '../discovery/names.ts';

export const NOW = Date.UTC(2026, 0);

export type Facts = Partial<DomainFacts>;
type Known = Pick<Technology, 'name' | 'categories'>;
type Technologies = Record<'common' | 'rest', Known[]>;

const TLDS = ['com', 'de', 'net', 'org', 'co.uk', 'nl', 'fr', 'io', 'shop', 'at', 'ch', 'xyz', 'pl', 'es'];
const MARKETS = ['US', 'DE', 'GB', 'NL', 'FR', 'AT', 'CH', 'PL', 'ES', 'IT', 'CA', 'BR', 'JP', 'IN'];
const MARKET_OF: Record<string, string> = { de: 'DE', 'co.uk': 'GB', nl: 'NL', fr: 'FR', at: 'AT', ch: 'CH' };
const LANGUAGE_OF: Record<string, string> = { DE: 'de', AT: 'de', CH: 'de', NL: 'nl', FR: 'fr', ES: 'es' };
const SHARES: Record<string, number> = {
  jQuery: 0.7,
  PHP: 0.6,
  WordPress: 0.4,
  Nginx: 0.33,
  Cloudflare: 0.22,
  WooCommerce: 0.08,
  Shopify: 0.045,
  Wix: 0.035,
};

/** Seeded dice. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = scramble(seed + 1);
  }

  share(): number {
    return scramble((this.#state += 0x9e3779b9) | 0) / 2 ** 32;
  }

  chance(share: number): boolean {
    return this.share() < share;
  }

  below(count: number): number {
    return Math.floor(this.share() * count);
  }

  /** By Zipf's law: a rank comes up in inverse proportion to itself. */
  rank(count: number): number {
    return Math.floor((count + 1) ** this.share()) - 1;
  }

  popular<T>(values: readonly T[]): T {
    return values[this.rank(values.length)] as T;
  }

  /** A time within these days from now. */
  day(from: number, to: number): Date {
    return new Date(NOW + Math.floor((from + this.share() * (to - from)) * DAY_MS));
  }
}

export function byShare(known: Known[]): Technologies {
  const isCommon = ({ name }: Known): boolean => Object.hasOwn(SHARES, name);
  return { common: known.filter(isCommon), rest: known.filter((technology) => !isCommon(technology)) };
}

function technologyFacts(dice: Dice, known: Technologies): Facts {
  const common = known.common.filter(({ name }) => dice.chance(SHARES[name] ?? 0));
  const rare = Array.from({ length: dice.below(10) }, () => dice.popular(known.rest));
  const tech_served = [...common, ...new Set(rare)].map((technology) => ({
    ...technology,
    version: dice.chance(0.35) ? `${8 - dice.rank(6)}.${dice.below(9)}.${dice.rank(5)}` : null,
    confidence: 100,
    evidence: [],
  }));
  return { tech_found_at: new Date(NOW), tech_served, tech_served_partial: dice.chance(0.02) };
}

function auditFacts(dice: Dice): Facts {
  const score = (least: number): number => least + dice.below(101 - least);
  const tags = ['ga4', 'gtm', 'google-ads'].flatMap((vendor) =>
    dice.chance(0.4) ? ({ vendor, state: dice.popular(['FIRING', 'CONSENT_GATED', 'DECLARED']) } as Tag) : [],
  );
  return {
    lighthouse_fetch_time: new Date(NOW),
    ...{ mobile_performance_score: score(10), desktop_performance_score: score(35) },
    ...{ mobile_accessibility_score: score(55), desktop_accessibility_score: score(55) },
    ...{ mobile_best_practices_score: score(60), desktop_best_practices_score: score(60) },
    ...{ mobile_seo_score: score(60), desktop_seo_score: score(60) },
    ...(dice.chance(0.8) && {
      tags_found_at: new Date(NOW),
      tag_verdicts: { tags, problems: [], url: '', doubt: null },
    }),
    ...(dice.chance(0.5) && { carbon_found_at: new Date(NOW), carbon_rating: dice.popular([...'FEDCBA']) }),
  };
}

function liveFacts(dice: Dice, tld: string, known: Technologies): Facts {
  const market = MARKET_OF[tld] ?? dice.popular(MARKETS);
  const language = LANGUAGE_OF[market] ?? 'en';
  const looked = new Date(NOW);
  return {
    ...{ last_enriched: looked, market_country: market, languages: [language], main_language: language },
    title: 'Bäckerei Müller, "frisch" seit 1987 | Startseite',
    emails: dice.chance(0.45) ? ['info@bakery.test'] : [],
    ...(dice.chance(0.4) && { phone: '+12025550143', phone_numbers: ['+12025550143'] }),
    has_cart_or_product: dice.chance(0.14),
    classify_found_at: looked,
    site_type: dice.popular(['BUSINESS', 'PERSONAL', 'NONPROFIT', 'GOVERNMENT']),
    site_category: dice.popular(CATEGORIES),
    ...technologyFacts(dice, known),
    ...(dice.chance(0.2) && auditFacts(dice)),
  };
}

/** What a site is like, apart from its name and its dates. */
export function kindOfSite(dice: Dice, known: Technologies): { tld: string; facts: Facts } {
  const tld = dice.chance(0.35) ? 'com' : dice.popular(TLDS);
  if (dice.chance(0.1)) return { tld, facts: {} };
  const looked = new Date(NOW);
  const facts: Facts = {
    ...{ updated: looked, site_status: 'DOWN' },
    ...{ dns_found_at: looked, dns_name_exists: true, accepts_mail: dice.chance(0.6) },
    ...(dice.chance(0.2) && {
      whois_found_at: looked,
      is_registered: true,
      registrar: `Registrar ${dice.rank(900)}`,
    }),
  };
  if (dice.chance(0.2)) return { tld, facts };
  const is_parked = dice.chance(0.12);
  const redirects_to = dice.chance(0.08) ? 'elsewhere.test' : null;
  Object.assign(facts, {
    ...{ site_status: 'UP', is_parked, redirects_to, final_url: 'https://www.bakery.test/' },
    ...{ geo_found_at: looked, country_code: dice.popular(MARKETS), as_number: 13335 + dice.rank(20_000) },
    ...{ tls_found_at: looked, ssl_fingerprint: '00', ssl_problems: dice.chance(0.05) ? ['WRONG_HOST'] : [] },
  } satisfies Facts);
  return { tld, facts: is_parked || redirects_to ? facts : { ...facts, ...liveFacts(dice, tld, known) } };
}
