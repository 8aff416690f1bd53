import { REDACTED, redactEmails } from '../../analysis/redact-emails.ts';
import type { Cells } from '../../datasources/store/values.ts';
import type { Table } from '../../datasources/tables/table.ts';
import type { Report } from '../../model/alerts.ts';
import { tryParseDomainName } from '../../model/domain-name.ts';
import { USER_PREFIX } from '../alerts/marks.ts';
import { scopeOf } from '../alerts/rule-input.ts';
import type { Erased } from './erased.ts';

/** In any table, these say which domain a row is about. */
const SUBJECT_COLUMNS = ['domain', 'target', 'website'];
/** The tables that say it in another way. */
const SUBJECT_OF: Record<string, (row: Cells) => unknown> = {
  domain_search: ({ name }) => name,
  tracked_domains: ({ name }) => name,
  user_holdings: ({ name }) => name,
  incidents: ({ incident }) => domainOf(incident),
  alert_feed: ({ alert }) => domainOf(alert),
  alert_scopes: ({ scope }) => scopeOf(scope as string).domainName,
  alert_marks: ({ queue, subject }) =>
    queue === 'targets' && !(subject as string).startsWith(USER_PREFIX) && subject,
};
/** Names that wait for work. A shortlist's are found by position, so an erased one leaves a blank. */
const NAME_LISTS: Record<string, { column: string; keepsPlaces?: true }> = {
  discovery_backlog: { column: 'names' },
  hunter_links: { column: 'hosts' },
  shortlist_names: { column: 'names', keepsPlaces: true },
};
const TEXT_FILE = /\.(?:json|html)$/;

function domainOf(report: unknown): string | undefined {
  return (report as Report | null | undefined)?.domainName;
}

/** The columns beyond the key in which a row can show an erased domain. */
export function tellingColumns(table: Table): string[] {
  const telling = [...SUBJECT_COLUMNS, 'incident', 'alert', 'latest', NAME_LISTS[table.name]?.column];
  return Object.keys(table.columns).filter((name) => telling.includes(name));
}

function subjectsOf(table: Table, row: Cells): string[] {
  if ('tld' in table.types && 'domain' in table.types)
    return [`${row.domain as string}.${row.tld as string}`];
  const own = SUBJECT_OF[table.name];
  return (own ? [own(row)] : SUBJECT_COLUMNS.map((column) => row[column])).flatMap((value) => {
    if (typeof value !== 'string') return [];
    const isUrl = value === row.website || value.includes('/');
    return isUrl ? (tryParseDomainName(value.split(' ', 1)[0] ?? '')?.name ?? []) : value;
  });
}

/** Accounts are their users' own, so an address that signs in or gets alerts stays. */
export function holdsFindings(table: Table): boolean {
  return table.keyspace === 'domain_discovery';
}

/** Whether the row must go whole: it is about an erased domain, or has an erased address in its key. */
export function isErasedRow(erased: Erased, table: Table, key: object, values: object = {}): boolean {
  if (
    erased.domains.size > 0 &&
    subjectsOf(table, { ...key, ...values }).some((name) => erased.hasDomain(name))
  )
    return true;
  return (
    holdsFindings(table) &&
    table.keyNames.some((name) => withoutEmails(erased, (key as Cells)[name]) !== (key as Cells)[name])
  );
}

/** A list loses an erased address, and any record about one; other text is redacted. Unchanged, it is the same value. */
export function withoutEmails<T>(erased: Erased, value: T): T {
  if (erased.emailHashes.size === 0) return value;
  if (typeof value === 'string') return redactEmails(value, erased.hasEmail) as T;
  if (Array.isArray(value)) {
    const members = value.map((member: unknown) => withoutEmails(erased, member));
    if (members.every((member, index) => member === value[index])) return value;
    return members.filter(
      (member) => member !== REDACTED && (member as Cells | null)?.email !== REDACTED,
    ) as T;
  }
  if (typeof value !== 'object' || value === null || value instanceof Date || value instanceof Uint8Array)
    return value;
  const before: [string, unknown][] = Object.entries(value);
  const after = before.map(([name, inner]) => [withoutEmails(erased, name), withoutEmails(erased, inner)]);
  const isSame = after.every(
    ([name, inner], index) => name === before[index]?.[0] && inner === before[index]?.[1],
  );
  return isSame ? value : (Object.fromEntries(after) as T);
}

/** The values of a row that may stay, without what is erased. Unchanged, they are the same object. */
export function cleanValues<V extends object>(erased: Erased, table: Table, values: V): V {
  const clean = holdsFindings(table) ? withoutEmails(erased, values) : values;
  // The end of a user's feed holds a copy of their last alert, and must stay.
  if (table.name === 'alert_feed_heads' && erased.hasDomain(domainOf((clean as Cells).latest) ?? ''))
    return { ...clean, latest: null };
  const list = NAME_LISTS[table.name];
  const names = list && ((clean as Cells)[list.column] as string[] | null | undefined);
  if (!names?.some((name) => erased.hasDomain(name))) return clean;
  const blanked = names.map((name) => (erased.hasDomain(name) ? '' : name));
  return { ...clean, [list?.column ?? '']: list?.keepsPlaces ? blanked : blanked.filter(Boolean) };
}

export function isTextFile(name: string): boolean {
  return TEXT_FILE.test(name);
}

/** A report without erased addresses. Unchanged, it is the same bytes. */
export function cleanFile(erased: Erased, name: string, bytes: Uint8Array): Uint8Array {
  if (erased.emailHashes.size === 0 || !isTextFile(name)) return bytes;
  const text = new TextDecoder().decode(bytes);
  const clean = redactEmails(text, erased.hasEmail);
  return clean === text ? bytes : Buffer.from(clean);
}
