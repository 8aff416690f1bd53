import { webUrl } from '../../../analysis/tidy.ts';
import { type DomainName, parseDomainName, tryParseDomainName } from '../../../model/domain-name.ts';
import { Refusal } from '../../../model/errors.ts';
import { repairName } from '../../maintenance/dedupe/repair-name.ts';
import type { Reader } from '../cargo.ts';
import type { OldRow } from '../old-row.ts';

/** A history row's `domain` is a whole host or only a label. A label is completed by the row's URLs, or by its only suffix. */
export async function domainOf(
  row: OldRow,
  urls: string[],
  source: Parameters<Reader>[1],
): Promise<DomainName> {
  const key = row.raw('domain').trim();
  const named = urls.flatMap((url) => tryParseDomainName(url) ?? []);
  const own = named.find(({ name }) => `.${name}.`.includes(`.${key.toLowerCase().replace(/^www\./, '')}.`));
  if (own) return own;
  if (key.includes('.')) return parseDomainName(key);

  const rows = await source.find('domain_discovery.domains_processed', { domain: key });
  const names = new Set(rows.map(({ cells }) => repairName({ domain: key, tld: String(cells.tld) }).name));
  const [only] = names;
  if (only !== undefined && names.size === 1) return parseDomainName(only);
  const why = only ? `it could be ${[...names].join(' or ')}` : 'domains_processed does not have it';
  throw new Refusal('INVALID', `Its domain is only a label, no URL completes it, and ${why}.`);
}

/** For tables with a `url` in their key, which alone tells example.com from example.org. */
export function pageOf(row: OldRow): { domain: DomainName; url: string; isHome: boolean } {
  const text = row.raw('url').trim();
  const url = webUrl(/^[a-z][a-z\d+-]*:(?!\d)/i.test(text) ? text : `https://${text}`);
  if (url === null) throw new Refusal('INVALID', 'Its url is not an http or https URL.');
  return { domain: parseDomainName(url.hostname), url: url.href, isHome: url.pathname + url.search === '/' };
}

export function timeOf(row: OldRow, column: string): Date {
  const time = row.date(column);
  if (time === null) throw new Refusal('INVALID', `Its ${column} is not a date in the past.`);
  return time;
}
