import { isValidPhoneNumber } from 'libphonenumber-js/max';
import type { MarketSign } from '../../model/market.ts';
import { strongestSigns } from '../market.ts';
import { tidy } from '../tidy.ts';
import { CURRENCIES, NATIONAL_LANGUAGES, PLACE_SUFFIXES, POSTCODES, REGISTRATIONS } from './market-marks.ts';
import { PLACES } from './market-places.ts';
import { WORDING_BY_LANGUAGE } from './market-wording.ts';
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
// Longest first, so that Porto Alegre is not Porto.
const PLACE_NAMES = [...PLACES.keys()]
  .sort((a, b) => b.length - a.length)
  .map((name) => name.replace('.', '\\.'));
const PLACE = new RegExp(`(?<![A-Z])(?:${PLACE_NAMES.join('|')})(?![a-zà-ÿA-Z])`, 'g');
const MAIL_HOST = /@((?:[a-z\d-]{1,63}\.){1,4}[a-z]{2})(?![\w-]|\.\w)/g;
const IBAN = /\bIBAN:? ([A-Z]{2})\d\d/;
const NATIONAL_NUMBER = /(?<![\d+][ .-]?)\(?\d{2,5}\)?(?:[ ./-]\d{2,8}){1,4}(?!\d)/g;
const MAX_NUMBERS_TRIED = 3;
const MAX_COUNTRIES_TRIED = 3;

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

/** Two different names or words for one country say more than one. */
function mentions(kind: MarketSign['kind'], country: string | undefined, seen: string[]): MarketSign[] {
  const distinct = [...new Set(seen)].slice(0, 3);
  return distinct.length > 0 ? sign(kind, country, distinct.length > 1 ? 4 : 3, distinct.join(', ')) : [];
}

function wordingSigns(text: string, language: string | null): MarketSign[] {
  const lower = text.toLowerCase();
  return (WORDING_BY_LANGUAGE.get(language ?? '') ?? []).flatMap(([country, words]) =>
    mentions('wording', country, lower.match(words) ?? []),
  );
}

/** A number without a country code backs a country that other signs name, if it is valid there. */
function backingPhones(text: string, signs: MarketSign[]): MarketSign[] {
  const numbers = (text.match(NATIONAL_NUMBER) ?? [])
    .filter(
      (number) =>
        number.replace(/\D/g, '').length >= 8 &&
        !/^\d\d([./-])\d\d\1\d{4}|^\d{4}-(?:\d\d-|(?:19|20))/.test(number),
    )
    .slice(-MAX_NUMBERS_TRIED);
  const countries = [...new Set(signs.map(({ country }) => countryNamed(country)))];
  return countries.slice(0, MAX_COUNTRIES_TRIED).flatMap((country) => {
    const number = numbers.find((candidate) => isValidPhoneNumber(candidate, country));
    return number ? sign('phone', country, 3, number) : [];
  });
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
  const [iban = '', bankCountry = ''] = IBAN.exec(edges) ?? [];
  const signs = strongestSigns([
    ...(declared.length > 0 ? declared : addresses.slice(0, 10).flatMap(addressSigns)),
    ...POSTCODES.flatMap(([country, form, only]) => {
      const match = !only || only === language ? form.exec(edges) : null;
      if (!match) return [];
      const rest = /^[\p{L}-]{0,30}/u.exec(edges.slice(match.index + match[0].length))?.[0];
      return sign('address', country, only ? 5 : 6, match[0].replace(/^[a-z],? /, '') + rest);
    }),
    ...marked('registration', REGISTRATIONS, 5, edges),
    ...marked('currency', CURRENCIES, 5, edges),
    ...sign('registration', countryNamed(bankCountry), 5, iban),
    ...[...edges.matchAll(MAIL_HOST)].flatMap(([, host = '']) => sign('email', countryOfHost(host), 4, host)),
    ...[...Map.groupBy(places, (place) => PLACES.get(place))].flatMap(([country, own]) =>
      mentions('place', country, own),
    ),
    ...wordingSigns(edges, language),
  ]);
  return strongestSigns([
    ...signs,
    ...phones.flatMap(({ number, country, isCertain }) => sign('phone', country, isCertain ? 6 : 2, number)),
    ...(phones.some(({ isCertain }) => isCertain) ? [] : backingPhones(edges, signs)),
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
  const [, primary = '', region] = /^([a-z]{2})(?![a-z])(?:[-_]([a-z]{2})\b)?/i.exec(tag?.trim() ?? '') ?? [];
  const language = primary.toLowerCase();
  if (NATIONAL_LANGUAGES.has(language)) return sign('language', countryOfLanguage(language), 6, language);
  if (!region) {
    const isWorldwide = ['', 'en', 'es', 'pt', 'ar'].includes(language);
    return isWorldwide
      ? []
      : sign('language', countryOfLanguage(language), language === 'it' ? 4 : 2, language);
  }
  const full = `${language}-${region.toUpperCase()}`;
  const weight = full === 'en-US' ? 1 : STOCK_TAGS.has(full) || full === 'en-GB' ? 3 : 5;
  return sign('language', countryNamed(region), weight, full);
}
