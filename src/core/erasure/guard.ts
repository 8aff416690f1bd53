import type { Store } from '../../datasources/store/store.ts';
import { auditFigures } from '../../datasources/tables/history.ts';
import type { Table } from '../../datasources/tables/table.ts';
import { erasedIn } from './erased.ts';
import { cleanFile, cleanValues, isErasedRow } from './traces.ts';

/** A row that is changed by compare-and-set cannot safely be deleted, so it is emptied and expires. */
export const EMPTIED_ROW_SECONDS = 1;

/**
 * Makes the store itself refuse what is erased. Scans under way, feeds, imports and repair jobs all write through it,
 * so none can bring anything back, and a new writer needs no check of its own.
 */
export function guardAgainstErased(store: Store): Store {
  const patch = store.patch.bind(store);
  const addToSet = store.addToSet.bind(store);
  const mergeMany = store.mergeMany.bind(store);
  const compareAndSet = store.compareAndSet.bind(store);
  const put = store.blobs.put.bind(store.blobs);

  store.patch = async (table, key, values, options) => {
    const erased = await erasedIn(store);
    if (!isErasedRow(erased, table, key, values))
      return patch(table, key, cleanValues(erased, table, values), options);
    // An audit's files are stored before the row that lists them, and nothing else would find them.
    const { files = [] }: { files?: string[] } = (table as Table) === auditFigures ? values : {};
    await Promise.all(files.map((name) => store.blobs.delete(name)));
  };
  store.addToSet = async (table, key, column, members, version) => {
    const erased = await erasedIn(store);
    if (isErasedRow(erased, table, key)) return;
    await addToSet(table, key, column, cleanValues(erased, table, { members }).members, version);
  };
  store.mergeMany = async (table, rows) => {
    const erased = await erasedIn(store);
    if (erased.domains.size + erased.emailHashes.size === 0) return mergeMany(table, rows);
    const kept = rows.filter(({ key, values }) => !isErasedRow(erased, table, key, values));
    await mergeMany(
      table,
      kept.map((row) => ({ ...row, values: cleanValues(erased, table, row.values) })),
    );
  };
  store.compareAndSet = async (table, key, expected, values, ttlSeconds) => {
    const erased = await erasedIn(store);
    return isErasedRow(erased, table, key, values)
      ? compareAndSet(table, key, expected, { revision: values.revision } as never, EMPTIED_ROW_SECONDS)
      : compareAndSet(table, key, expected, cleanValues(erased, table, values), ttlSeconds);
  };
  store.blobs.put = async (name, bytes) => put(name, cleanFile(await erasedIn(store), name, bytes));
  return store;
}
