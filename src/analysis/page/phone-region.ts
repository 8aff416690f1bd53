import { type CountryCode, isSupportedCountry } from 'libphonenumber-js/max';

/** Country suffixes that are sold worldwide, and so say nothing of where a site is. */
const VANITY_SUFFIXES = new Set('ac ag ai am cc co fm gg im io la ly me nu sh so tk to tv vc ws'.split(' '));

let countriesByName: Map<string, string> | undefined;

function namesOfCountries(): Map<string, string> {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const codes = letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => isSupportedCountry(code));
  const names = ['en', 'de', 'fr', 'es'].flatMap((language) => {
    const display = new Intl.DisplayNames(language, { type: 'region' });
    return codes.map((code): [string, string] => [display.of(code)?.toUpperCase() ?? code, code]);
  });
  return new Map([...names, ['USA', 'US']]);
}

/** From an ISO code or a country's name. */
export function countryNamed(text: string): CountryCode | undefined {
  const name = text.slice(0, 100).trim().toUpperCase();
  const code =
    name.length > 2 ? (countriesByName ??= namesOfCountries()).get(name) : name.replace('UK', 'GB');
  return code && isSupportedCountry(code) ? code : undefined;
}

export function countryOfHost(host: string): CountryCode | undefined {
  const suffix = host.slice(host.lastIndexOf('.') + 1);
  const isVanity = VANITY_SUFFIXES.has(suffix) && !host.endsWith(`.com.${suffix}`);
  return suffix.length === 2 && !isVanity ? countryNamed(suffix) : undefined;
}

/** The tag's own region, or else the one where its language is most spoken. */
export function countryOfLanguage(tag: string): CountryCode | undefined {
  try {
    return countryNamed(new Intl.Locale(tag.trim().replace('_', '-')).maximize().region ?? '');
  } catch {
    return undefined;
  }
}

/** The country that an address's form gives away. */
export function countryOfAddress(address: string): CountryCode | undefined {
  if (/\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b/.test(address)) return 'GB';
  if (/\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b/.test(address)) return 'CA';
  if (/, [A-Z]{2} \d{5}\b/.test(address)) return 'US';
  return /(?:straße|str\.|weg|platz|allee) \d.{0,6}, (?:D-)?\d{5} /i.test(address) ? 'DE' : undefined;
}
