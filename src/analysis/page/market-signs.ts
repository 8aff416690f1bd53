import type { MarketSign } from '../../model/market.ts';
import { strongestSigns } from '../market.ts';
import { tidy } from '../tidy.ts';
import {
  CURRENCIES,
  NATIONAL_LANGUAGES,
  PLACE_SUFFIXES,
  PLACES,
  POSTCODES,
  REGISTRATIONS,
} from './market-marks.ts';
import { countryNamed, countryOfAddress, countryOfHost, countryOfLanguage } from './phone-region.ts';
import type { PhoneOrigin } from './phones.ts';

export interface MarketSources {
  title: string | null;
  text: string;
  /** Known for the home page only. */
  language: string | null;
  addresses: string[];
  /** The `addressCountry` values of structured data. */
  countries: string[];
  phones: PhoneOrigin[];
}

const MAX_SIGNS = 20;
// A page says where it is at its top or in its footer, and reading only those keeps `site` cheap.
const EDGE_LENGTH = 1500;
/** Themes ship with these, whoever uses them. */
const STOCK_TAGS = new Set(['de-DE', 'fr-FR', 'es-ES', 'nl-NL']);
const PLACE = new RegExp(`(?:${[...PLACES.keys()].join('|')})(?![a-zà-ÿA-Z])`, 'g');

function sign(
  kind: MarketSign['kind'],
  country: string | undefined,
  weight: number,
  seen: string,
): MarketSign[] {
  return country ? [{ kind, country, weight, detail: tidy(seen, 100)?.replace(/^[,·|•–-] /, '') ?? '' }] : [];
}

function marked(
  kind: MarketSign['kind'],
  marks: Record<string, RegExp>,
  weight: number,
  text: string,
): MarketSign[] {
  return Object.entries(marks).flatMap(([country, mark]) => {
    const seen = mark.exec(text)?.[0];
    return seen ? sign(kind, country, weight, seen) : [];
  });
}

function addressSigns(address: string): MarketSign[] {
  const named = address.split(', ').at(-1) ?? '';
  const place = address.match(PLACE)?.at(-1);
  // Two letters may be a state, and a city is less sure than a postcode.
  const sure = countryOfAddress(address) ?? (named.length > 2 ? countryNamed(named) : undefined);
  return sure ? sign('address', sure, 7, address) : sign('address', PLACES.get(place ?? ''), 4, address);
}

/** What one page's content says of the country that the site serves. */
export function pageSigns({
  title,
  text,
  language,
  addresses,
  countries,
  phones,
}: MarketSources): MarketSign[] {
  const edges =
    text.length > 2 * EDGE_LENGTH ? `${text.slice(0, EDGE_LENGTH)}\n${text.slice(-EDGE_LENGTH)}` : text;
  const places = `${title?.slice(0, 200)}\n${edges}`.match(PLACE) ?? [];
  const declared = countries.slice(0, 10).flatMap((name) => sign('address', countryNamed(name), 7, name));
  return strongestSigns([
    ...(declared.length > 0 ? declared : addresses.slice(0, 10).flatMap(addressSigns)),
    ...POSTCODES.flatMap(([country, form, only]) => {
      const match = !only || only === language ? form.exec(edges) : null;
      if (!match) return [];
      const rest = /^[\p{L}-]{0,30}/u.exec(edges.slice(match.index + match[0].length))?.[0];
      return sign('address', country, only ? 5 : 6, match[0].replace(/^[a-z],? /, '') + rest);
    }),
    ...phones.flatMap(({ number, country, isCertain }) => sign('phone', country, isCertain ? 6 : 2, number)),
    ...marked('registration', REGISTRATIONS, 5, edges),
    ...marked('currency', CURRENCIES, 5, edges),
    ...places.flatMap((place) => sign('place', PLACES.get(place), 3, place)),
  ]).slice(0, MAX_SIGNS);
}

export function suffixSigns(host: string): MarketSign[] {
  const suffix = host.slice(host.lastIndexOf('.') + 1);
  const isOfficial = /\.(?:gov|gob|edu|org|net)\.[a-z]{2}$/.test(host);
  const country = isOfficial ? countryNamed(suffix) : (countryOfHost(host) ?? PLACE_SUFFIXES.get(suffix));
  return sign('suffix', country, 9, `.${suffix}`);
}

/** `tag` is the main language, with its region if the page declares one. */
export function languageSigns(tag: string | null): MarketSign[] {
  const [, primary = '', region] = /^([a-z]{2})(?:[-_]([a-z]{2})\b)?/i.exec(tag?.trim() ?? '') ?? [];
  const language = primary.toLowerCase();
  if (NATIONAL_LANGUAGES.has(language)) return sign('language', countryOfLanguage(language), 6, language);
  if (!region) {
    const isWorldwide = ['', 'en', 'es', 'pt', 'ar'].includes(language);
    return isWorldwide ? [] : sign('language', countryOfLanguage(language), 2, language);
  }
  const full = `${language}-${region.toUpperCase()}`;
  const weight = full === 'en-US' ? 1 : STOCK_TAGS.has(full) || full === 'en-GB' ? 3 : 5;
  return sign('language', countryNamed(region), weight, full);
}
