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

/** Deletes an audit with its files and all the rows that it wrote. */
export async function removeAudit({ store, versions }: Parts, audit: ListedAudit): Promise<void> {
  const { target, scanner, year, at, files } = audit;
  const key = { target, scanner, at };
  const version = versions.next();
  const removeRow = async (written: string): Promise<void> => {
    const [name, stored] = JSON.parse(written) as [string, Record<string, string>];
    const table = TABLES.find((candidate) => candidate.name === name);
    const parts = Object.entries(stored).map(([column, value]) => [
      column,
      table?.types[column]?.kind === 'timestamp' ? new Date(value) : value,
    ]);
    if (table) await store.delete(table, Object.fromEntries(parts) as never, version);
  };
  const snapshot = await getRow(store, auditSnapshots, key, ['written_rows']);
  await Promise.all([
    ...(snapshot?.written_rows ?? []).map(removeRow),
    ...files.map((name) => store.blobs.delete(name)),
  ]);
  await store.delete(auditSnapshots, key, version);
  await store.delete(auditFigures, { ...key, year }, version);
}
