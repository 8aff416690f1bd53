import { getRow, updateRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { incidents, openIncidents } from '../../datasources/tables/alerts.ts';
import { businessIndex, businessListings } from '../../datasources/tables/businesses.ts';
import { auditFigures } from '../../datasources/tables/history.ts';
import type { Key, Table } from '../../datasources/tables/table.ts';
import type { Versions } from '../../model/clock.ts';
import { blockOf } from '../businesses/rows.ts';
import { EMPTIED_ROW_SECONDS } from './guard.ts';

/** Removes a row of any table. What only it points to goes first, so that a rerun finishes the job. */
export async function removeRow(
  { store, versions }: { store: Store; versions: Versions },
  table: Table,
  key: Key<Table>,
): Promise<void> {
  if (table === auditFigures) {
    const audit = await getRow(store, auditFigures, key as never, ['files']);
    await Promise.all((audit?.files ?? []).map((name) => store.blobs.delete(name)));
  }
  if (table === incidents) {
    const { uid, id } = key as Key<typeof incidents>;
    await store.delete(openIncidents, { uid, id }, versions.next());
  }
  if (table === businessListings) {
    const listing = key as Key<typeof businessListings>;
    const position = (await getRow(store, businessListings, listing, ['position']))?.position ?? null;
    if (position !== null)
      await store.delete(
        businessIndex,
        { block: blockOf(position), position, source: listing.source },
        versions.next(),
      );
  }
  if ('revision' in table.columns)
    await updateRow(store, table, key, (row) => row && {}, EMPTIED_ROW_SECONDS);
  else await store.delete(table, key, versions.next());
}
