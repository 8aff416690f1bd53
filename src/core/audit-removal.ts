import { getRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { auditFigures, auditSnapshots } from '../datasources/tables/history.ts';
import { TABLES } from '../datasources/tables/index.ts';
import { columnsOwnedBy, type Key } from '../datasources/tables/table.ts';
import type { Versions } from '../model/clock.ts';

export type ListedAudit = Key<typeof auditFigures> & { files: string[] };

interface Parts {
  store: Store;
  versions: Versions;
}

/** A column's value without those file names; undefined when it holds none of them. */
function withoutFiles(value: unknown, files: string[]): unknown {
  if (typeof value === 'string') return files.includes(value) ? null : undefined;
  const entries = value?.constructor === Object ? Object.entries(value) : [];
  const kept = entries.filter(([, name]) => !files.includes(name as string));
  return kept.length < entries.length ? Object.fromEntries(kept) : undefined;
}

/** Keeps the audit's figures. The row that lists the files changes last, so a rerun finishes the job. */
export async function removeFiles({ store, versions }: Parts, audit: ListedAudit): Promise<void> {
  const { target, scanner, year, at, files } = audit;
  const key = { target, scanner, at };
  const snapshot = await getRow(store, auditSnapshots, key, columnsOwnedBy(auditSnapshots, scanner));
  const edits = Object.entries(snapshot ?? {})
    .map(([column, value]) => [column, withoutFiles(value, files)] as const)
    .filter(([, value]) => value !== undefined);
  const options = { version: versions.next() };
  if (edits.length > 0) await store.patch(auditSnapshots, key, Object.fromEntries(edits), options);
  await Promise.all(files.map((name) => store.blobs.delete(name)));
  await store.patch(auditFigures, { ...key, year }, { files: [] }, options);
}

function isBlank(value: unknown): boolean {
  return (
    value === null ||
    (typeof value === 'object' && !(value instanceof Date) && Object.keys(value).length === 0)
  );
}

/** Scanners of one visit can share a row, which then loses only this one's cells. */
async function removeRow({ store, versions }: Parts, scanner: string, written: string): Promise<void> {
  const [name, stored] = JSON.parse(written) as [string, Record<string, string>];
  const table = TABLES.find((candidate) => candidate.name === name);
  if (table === undefined) return;
  const isTime = (column: string): boolean => table.types[column]?.kind === 'timestamp';
  const key = Object.fromEntries(
    Object.entries(stored).map(([column, value]) => [column, isTime(column) ? new Date(value) : value]),
  ) as never;
  const own = columnsOwnedBy(table, scanner);
  const others = await getRow(
    store,
    table,
    key,
    Object.keys(table.columns).filter((column) => !own.includes(column)),
  );
  const version = versions.next();
  if (Object.values(others ?? {}).every(isBlank)) await store.delete(table, key, version);
  else await store.patch(table, key, Object.fromEntries(own.map((column) => [column, null])), { version });
}

/** Deletes an audit with its files and all the rows that it wrote. */
export async function removeAudit(
  parts: Parts,
  { target, scanner, year, at, files }: ListedAudit,
): Promise<void> {
  const { store, versions } = parts;
  const key = { target, scanner, at };
  const snapshot = await getRow(store, auditSnapshots, key, ['written_rows']);
  await Promise.all([
    ...(snapshot?.written_rows ?? []).map((written) => removeRow(parts, scanner, written)),
    ...files.map((name) => store.blobs.delete(name)),
  ]);
  const version = versions.next();
  await store.delete(auditSnapshots, key, version);
  await store.delete(auditFigures, { ...key, year }, version);
}
