import { getRow, type Unrevised, updateRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { openShortlists, shortlistNames, shortlistScans } from '../../datasources/tables/shortlists.ts';
import type { Key } from '../../datasources/tables/table.ts';
import { SHORTLIST_TTL_SECONDS } from '../../model/shortlist.ts';

export type ShortlistKey = Key<typeof shortlistScans>;
export type ShortlistRow = Unrevised<typeof shortlistScans>;

export const BLOCK_NAMES = 1000;
const OPEN_LIST = { list: 'all' };

/** A name's scan has the same id after a crash, so it is never queued twice. */
export function scanIdOf(id: string, position: number): string {
  return id.slice(0, -6) + position.toString(16).padStart(6, '0');
}

/** Blank where the domain has been erased. */
export async function namesAt(store: Store, id: string, positions: number[]): Promise<string[]> {
  const blockOf = (position: number): number => Math.floor(position / BLOCK_NAMES);
  const blocks = [...new Set(positions.map(blockOf))];
  const rows = await store.getMany(
    shortlistNames,
    blocks.map((block) => ({ id, block })),
  );
  return positions.map(
    (position) => rows[blocks.indexOf(blockOf(position))]?.names[position % BLOCK_NAMES] ?? '',
  );
}

/** Null when there is no such shortlist. */
export async function editShortlist(
  store: Store,
  key: ShortlistKey,
  edit: (row: ShortlistRow) => Partial<ShortlistRow> | null,
): Promise<ShortlistRow | null> {
  const apply = (row: ShortlistRow | null): ShortlistRow | null => {
    const changes = row?.state ? edit(row) : null;
    return row && changes && { ...row, ...changes };
  };
  const row = await updateRow(store, shortlistScans, key, apply, SHORTLIST_TTL_SECONDS);
  return row?.state ? row : null;
}

function toKey(entry: string): ShortlistKey {
  const [id = '', uid = ''] = entry.split(' ');
  return { uid, id };
}

/** Oldest first. */
export async function readOpen(store: Store): Promise<ShortlistKey[]> {
  return (await getRow(store, openShortlists, OPEN_LIST))?.shortlists.map(toKey) ?? [];
}

export async function editOpen(store: Store, edit: (keys: ShortlistKey[]) => ShortlistKey[]): Promise<void> {
  await updateRow(store, openShortlists, OPEN_LIST, (row) => ({
    shortlists: edit(row?.shortlists.map(toKey) ?? []).map(({ id, uid }) => `${id} ${uid}`),
  }));
}
