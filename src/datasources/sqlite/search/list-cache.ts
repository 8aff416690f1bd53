import { LRUCache } from 'lru-cache';
import type { Listed } from '../../../model/search.ts';
import type { Bits } from './bits.ts';
import type { Snapshot } from './snapshot.ts';

// With more new rows than this, it is quicker to go through the list again.
const MAX_NEW_ROWS = 50_000;
const STAMP = `SELECT coalesce((SELECT changes FROM search_lists WHERE list = ? AND uid = ?), 0) || ' ' || count
  FROM search_removals`;

/** The rows of users' lists of names. Joining 100,000 names takes longer than all the rest of a search. */
export class ListCache {
  readonly #held = new LRUCache<string, { stamp: string; lastRow: number; rows: Bits }>({ max: 50 });

  rowsOf(snapshot: Snapshot, { table, uid, group }: Listed): Bits {
    const id = JSON.stringify([table, uid, group]);
    const stamp = snapshot.connection.statement(STAMP).get(table, uid)?.[0] as string;
    const { lastRow } = snapshot;
    const held = this.#held.get(id);
    const isListed = `l.name = s.name AND l._live = 1 AND l.uid = ? ${group === null ? '' : 'AND l.group_name = ?'}`;
    const parameters = group === null ? [uid] : [uid, group];
    let rows: Bits;
    if (held?.stamp === stamp && lastRow - held.lastRow <= MAX_NEW_ROWS) {
      const newRows = `domain_search s CROSS JOIN "${table}" l WHERE ${isListed} AND s.rowid > ?`;
      rows = snapshot.select(newRows, [...parameters, held.lastRow]);
      for (let at = 0; at < held.rows.length; at++) (rows[at] as number) |= held.rows[at] as number;
    } else rows = snapshot.select(`"${table}" l CROSS JOIN domain_search s WHERE ${isListed}`, parameters);
    this.#held.set(id, { stamp, lastRow, rows });
    return rows;
  }
}
