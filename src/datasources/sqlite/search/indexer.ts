import { NUMBER_COLUMNS } from '../../../model/search.ts';
import type { Connection } from '../connection.ts';
import { add, remove } from './bits.ts';
import { addRows, BLOCK_ROWS, BLOCK_WORDS, encodeNumbers, encodeRows, setNumbers } from './blocks.ts';
import { PENDING_ROWS, TERM_COLUMNS, termsOf } from './layout.ts';

/** Every search reads the pending rows themselves. More of them make writes cheaper, and searches dearer. */
export const MAX_PENDING_ROWS = 1000;

interface Changed {
  /** Within its block. */
  row: number;
  was: unknown[];
  now: unknown[];
}

/** For each term, the rows that gained it, and the complements of those that lost it. */
function termEdits(changed: Changed[]): Map<string, number[]> {
  const edits = new Map<string, number[]>();
  const note = (term: string, edit: number): unknown =>
    edits.get(term)?.push(edit) ?? edits.set(term, [edit]);
  for (const [at, column] of TERM_COLUMNS.entries()) {
    for (const { row, was, now } of changed) {
      if ((was[at] ?? null) === now[at]) continue;
      const before = termsOf(column, was[at]);
      const after = termsOf(column, now[at]);
      for (const term of before) if (!after.includes(term)) note(term, ~row);
      for (const term of after) if (!before.includes(term)) note(term, row);
    }
  }
  return edits;
}

function indexTerms(connection: Connection, block: number, changed: Changed[]): void {
  const read = connection.statement('SELECT members FROM search_terms WHERE term = ? AND block = ?');
  const write = connection.statement('REPLACE INTO search_terms VALUES (?, ?, ?)');
  const drop = connection.statement('DELETE FROM search_terms WHERE term = ? AND block = ?');
  const bits = new Uint16Array(BLOCK_WORDS);
  for (const [term, edits] of termEdits(changed)) {
    const stored = read.get(term, block);
    bits.fill(0);
    if (stored) addRows(bits, stored[0] as Uint8Array, block);
    for (const edit of edits) {
      if (edit < 0) remove(bits, ~edit);
      else add(bits, edit);
    }
    const members = encodeRows(block, bits);
    if (members) write.run(term, block, members);
    else drop.run(term, block);
  }
}

function indexNumbers(connection: Connection, block: number, changed: Changed[]): void {
  const read = connection.statement('SELECT numbers FROM search_numbers WHERE field = ? AND block = ?');
  const write = connection.statement(
    'INSERT INTO search_numbers VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET numbers = excluded.numbers',
  );
  for (const [index, column] of NUMBER_COLUMNS.entries()) {
    const at = TERM_COLUMNS.length + index;
    if (changed.every(({ was, now }) => (was[at] ?? null) === now[at])) continue;
    const values = new Float64Array(BLOCK_ROWS).fill(NaN);
    const stored = read.get(column, block);
    if (stored) setNumbers(values, stored[0] as Uint8Array);
    for (const { row, now } of changed) values[row] = (now[at] as number | null) ?? NaN;
    write.run(column, block, encodeNumbers(values));
  }
}

function indexBlock(connection: Connection, block: number): void {
  const rows = [block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS - 1];
  const changed = connection
    .statement(`${PENDING_ROWS} WHERE p.id BETWEEN ? AND ?`)
    .all(rows)
    .map((cells) => ({
      row: (cells[0] as number) % BLOCK_ROWS,
      was: JSON.parse((cells[1] as string | null) ?? '[]') as unknown[],
      now: cells.slice(2),
    }));
  indexTerms(connection, block, changed);
  indexNumbers(connection, block, changed);
  connection.statement('DELETE FROM search_pending WHERE id BETWEEN ? AND ?').run(rows);
}

/** Within a write transaction: indexes the blocks with most pending rows, until few are left. */
export function catchUpIndex(connection: Connection): void {
  let pending = connection.statement('SELECT count(*) FROM search_pending').get()?.[0] as number;
  if (pending <= MAX_PENDING_ROWS) return;
  const fullest = `SELECT id / ${BLOCK_ROWS}, count(*) FROM search_pending GROUP BY 1 ORDER BY 2 DESC`;
  for (const [block, count] of connection.statement(fullest).all() as [number, number][]) {
    indexBlock(connection, block);
    if ((pending -= count) <= MAX_PENDING_ROWS) return;
  }
}
