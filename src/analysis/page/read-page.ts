import { hash } from 'node:crypto';
import type { CountryCode } from 'libphonenumber-js/max';
import { type Contacts, mergeContacts } from '../../model/contacts.ts';
import type { MarketSign } from '../../model/market.ts';
import type { Reply } from '../../model/reply.ts';
import { decodeText } from '../decode-text.ts';
import { tidy, webUrl } from '../tidy.ts';
import { addressesOf } from './addresses.ts';
import { emailsOf } from './emails.ts';
import { keywordsOf } from './keywords.ts';
import { languagesOf } from './languages.ts';
import { languageSigns, pageSigns, suffixSigns } from './market-signs.ts';
import { linksOf, metaValues, outlinePage, type PageOutline } from './outline.ts';
import { countryNamed, countryOfAddress, countryOfHost, countryOfLanguage } from './phone-region.ts';
import { phonesOf } from './phones.ts';
import { machineryOf, type Signals, signalsOf } from './signals.ts';
import { type Link, type PageKind, sameSiteAs, siteLinksOf } from './site-links.ts';
import { socialProfilesOf } from './social-profiles.ts';
import { type StructuredData, structuredDataOf } from './structured-data.ts';
import { type WordPress, wordPressOf } from './wordpress.ts';

export type Document = Pick<Reply, 'url' | 'headers' | 'body'>;

/** What any page of a site tells. */
export interface PageReading {
  /** Equal for pages that read the same, as those of a site that answers every path alike do. */
  fingerprint: string;
  saysNotFound: boolean;
  contacts: Contacts;
  marketSigns: MarketSign[];
  /** The country that national phone numbers were taken to be in. */
  country: CountryCode | undefined;
}

export interface HomeReading extends PageReading, Signals {
  title: string | null;
  description: string | null;
  canonicalUrl: string | null;
  faviconUrl: string | null;
  mainLanguage: string | null;
  languages: string[];
  keywords: string | null;
  schemaTypes: string[];
  counts: PageOutline['counts'];
  internalLinks: number;
  pages: Partial<Record<PageKind, string>>;
  thirdPartyScripts: number;
  externalResources: number;
  wordPress: WordPress | null;
}

interface Parsed {
  url: URL;
  base: string;
  page: PageOutline;
  links: Link[];
  data: StructuredData;
}

const MAX_TITLE_LENGTH = 500;
const MAX_DESCRIPTION_LENGTH = 1000;
// Browsers take a backslash for a slash, skip line breaks, and need no slashes after a scheme.
const MAY_NAME_A_HOST = /:|[/\\]\s*[/\\]/;
const NOT_FOUND =
  /\b(?:error 404|404 error|not found|nicht gefunden|introuvable|non trouvée|no encontrada)|^404$/i;

function htmlOf({ headers, body }: Document): string | null {
  const type = headers['content-type']?.trim() ?? '';
  if (type !== '' && !/html/i.test(type)) return null;
  const html = decodeText(body, type);
  const start = html.trimStart().slice(0, 512);
  const isBinary = start.startsWith('%PDF-') || start.slice(0, 16).includes('\0');
  return start === '' || isBinary || (type === '' && !start.startsWith('<')) ? null : html;
}

/** Null when the reply is not an HTML document. */
export function parsePage(document: Document, linksWanted: 'all' | 'outward' = 'all'): Parsed | null {
  const html = htmlOf(document);
  if (html === null) return null;
  const page = outlinePage(html);
  const base = webUrl(page.base, document.url)?.href ?? document.url;
  const isAnyWanted = linksWanted === 'all' || base !== document.url;
  const links = page.anchors.flatMap(({ href, label }) => {
    const url = isAnyWanted || MAY_NAME_A_HOST.test(href) ? webUrl(href, base) : null;
    return url ? [{ url, label }] : [];
  });
  return { url: new URL(document.url), base, page, links, data: structuredDataOf(page) };
}

export function readingOf(
  { url, page, links, data }: Parsed,
  likely: CountryCode | undefined,
  language: string | null = null,
): PageReading {
  const addresses = addressesOf(page, data.addresses);
  const known =
    countryOfHost(url.hostname) ??
    data.countries.slice(0, 10).map(countryNamed).find(Boolean) ??
    addresses.map(countryOfAddress).find(Boolean);
  const { phones, sms, country, origins } = phonesOf(page, data.phones, { known, likely });
  const sameAs = data.sameAs.slice(0, 100).flatMap((text) => webUrl(text) ?? []);
  const profiles = socialProfilesOf([...sameAs, ...links.map((link) => link.url)]);
  return {
    // Without digits, since a clock or a counter does not make another page.
    fingerprint: hash('sha1', `${page.title}\n${page.text}`.replace(/\d+/g, '')),
    saysNotFound: [page.title, page.headings[0]].some((text) => NOT_FOUND.test(text ?? '')),
    contacts: mergeContacts([{ emails: emailsOf(page, data.emails), phones, sms, addresses, profiles }]),
    marketSigns: pageSigns({
      title: page.title,
      text: page.text,
      language,
      addresses,
      countries: data.countries,
      phones: origins,
    }),
    country,
  };
}

/** Distinct resources from other registrable domains. */
function thirdParties({ url, base, page }: Parsed): { scripts: number; all: number } {
  const isOwn = sameSiteAs(url);
  const count = (sources: (string | undefined)[]): number => {
    const urls = sources.flatMap((source) => webUrl(source, base) ?? []);
    return new Set(urls.filter((other) => !isOwn(other)).map(({ href }) => href)).size;
  };
  const styles = linksOf(page, 'stylesheet').map(({ href }) => href);
  return {
    scripts: count(page.resources.filter(({ tag }) => tag === 'script').map(({ src }) => src)),
    all: count([...page.resources.map(({ src }) => src), ...styles]),
  };
}

/** Null when the reply is not an HTML document. `country` is the home page's. */
export function readInnerPage(document: Document, country: CountryCode | undefined): PageReading | null {
  const parsed = parsePage(document, 'outward');
  return parsed && readingOf(parsed, country);
}

/** Null when the reply is not an HTML document. */
export function readHomePage(document: Document): HomeReading | null {
  const parsed = parsePage(document);
  if (parsed === null) return null;
  const { url, base, page, links, data } = parsed;
  const meta = (key: string): string | undefined => metaValues(page, key)[0];
  const linked = (relation: string): string | null =>
    linksOf(page, relation)
      .values()
      .map(({ href }) => webUrl(href, base)?.href)
      .find(Boolean) ?? null;
  const languages = languagesOf(page, document.headers['content-language']);
  const machinery = machineryOf(page);
  const siteLinks = siteLinksOf(links, url);
  const external = thirdParties(parsed);
  const reading = readingOf(parsed, countryOfLanguage(languages.tag ?? 'en'), languages.main);
  return {
    ...reading,
    marketSigns: [...suffixSigns(url.hostname), ...languageSigns(languages.tag), ...reading.marketSigns],
    ...signalsOf(page, machinery),
    title: tidy(page.title, MAX_TITLE_LENGTH) ?? tidy(meta('og:title'), MAX_TITLE_LENGTH),
    description: tidy(meta('description') ?? meta('og:description'), MAX_DESCRIPTION_LENGTH),
    canonicalUrl: linked('canonical'),
    faviconUrl: linked('icon') ?? linked('apple-touch-icon'),
    mainLanguage: languages.main,
    languages: languages.all,
    keywords: keywordsOf(page),
    schemaTypes: data.types,
    counts: page.counts,
    internalLinks: siteLinks.count,
    pages: siteLinks.pages,
    thirdPartyScripts: external.scripts,
    externalResources: external.all,
    wordPress: wordPressOf(page, machinery, url),
  };
}
