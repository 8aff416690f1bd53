import { REDACTED, redactEmails } from '../../analysis/redact-emails.ts';
import type { Cells } from '../../datasources/store/values.ts';
import type { Table } from '../../datasources/tables/table.ts';
import { tryParseDomainName } from '../../model/domain-name.ts';
import type { Erased } from './erased.ts';

/** In any table, these say which domain a row is about. */
export const SUBJECT_COLUMNS = ['domain', 'target', 'website', 'incident', 'alert'];
const KEYED_BY_NAME = new Set(['domain_search', 'tracked_domains', 'user_holdings']);
/** Names that wait for work. A shortlist's are found by position, so an erased one leaves a blank. */
export const NAME_LISTS: Record<string, { column: string; keepsPlaces?: true }> = {
  discovery_backlog: { column: 'names' },
  hunter_links: { column: 'hosts' },
  shortlist_names: { column: 'names', keepsPlaces: true },
};
const TEXT_FILE = /\.(?:json|html)$/;

function subjectsOf(table: Table, row: Cells): string[] {
  if ('tld' in table.types && 'domain' in table.types)
    return [`${row.domain as string}.${row.tld as string}`];
  const columns = KEYED_BY_NAME.has(table.name) ? ['name'] : SUBJECT_COLUMNS;
  return columns.flatMap((column) => {
    // An incident or alert is a record that names its domain.
    const value = (row[column] as Cells | null | undefined)?.domainName ?? row[column];
    if (typeof value !== 'string') return [];
    const isUrl = column === 'website' || value.includes('/');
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
