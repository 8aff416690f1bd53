import type { MarketSign } from '../model/market.ts';

export interface Market {
  countryCode: string | null;
  /** The signs for that country; or, when there is none, those that fell short or disagreed. */
  evidence: string[];
}

const MIN_WEIGHT = 6;
const MIN_LEAD = 1.5;
// Lighter signs are only assumed, such as France for any page in French, so they contradict nothing.
const MIN_RIVAL_SIGN = 3;
const MAX_EVIDENCE = 10;

/** Ten phone numbers say no more than one, so each kind counts once for a country. */
export function strongestSigns(signs: MarketSign[]): MarketSign[] {
  const heaviestFirst = signs.toSorted((a, b) => b.weight - a.weight);
  const groups = Map.groupBy(heaviestFirst, ({ kind, country }) => kind + country);
  return [...groups.values()].flatMap((group) => group.slice(0, 1));
}

function weightOf(signs: MarketSign[]): number {
  return signs.reduce((sum, { weight }) => sum + weight, 0);
}

export function marketOf(allSigns: MarketSign[]): Market {
  const signs = strongestSigns(allSigns);
  const [first, ...others] = [...Map.groupBy(signs, ({ country }) => country)]
    .map(([country, own]) => ({ country, own, weight: weightOf(own) }))
    .sort((a, b) => b.weight - a.weight);
  const rivals = others.map(({ own }) => weightOf(own.filter(({ weight }) => weight >= MIN_RIVAL_SIGN)));
  const isClear = first && first.weight >= Math.max(MIN_WEIGHT, MIN_LEAD * Math.max(...rivals));
  return {
    countryCode: isClear ? first.country : null,
    evidence: (isClear ? first.own : signs)
      .slice(0, MAX_EVIDENCE)
      .map(({ kind, detail, country }) => `${kind}: ${detail} (${country})`),
  };
}
