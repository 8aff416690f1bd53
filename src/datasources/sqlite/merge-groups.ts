import type { Merge } from '../store/store.ts';
import { keyCells, valueCells } from '../store/values.ts';
import { type Table, typeOf } from '../tables/table.ts';
import { encode, type SqlValue } from './codec.ts';

/** Rows that write the same columns, as one flat list, which crosses to the writer far faster than objects. */
export interface MergeGroup {
  columns: string[];
  /** Those of the columns that grow. */
  sets: string[];
  /** For each row in turn: its version, its key, and its value in each column. */
  cells: SqlValue[];
}

export function mergeGroups<T extends Table>(table: T, rows: readonly Merge<T>[]): MergeGroup[] {
  const groups = new Map<string, MergeGroup>();
  const keyTypes = table.keyNames.map((name) => typeOf(table, name));
  const isSet = (name: string): boolean => typeOf(table, name).kind === 'set';
  for (const { key, values, version } of rows) {
    const cells = valueCells(table, values, false);
    const columns = Object.keys(cells).filter((name) => cells[name] !== null || !isSet(name));
    const shape = columns.join();
    let group = groups.get(shape);
    if (group === undefined) groups.set(shape, (group = { columns, sets: columns.filter(isSet), cells: [] }));
    const keyValues = keyCells(table, table.keyNames, key);
    group.cells.push(version);
    for (const [index, type] of keyTypes.entries()) group.cells.push(encode(type, keyValues[index]));
    for (const name of columns) group.cells.push(encode(typeOf(table, name), cells[name]));
  }
  return [...groups.values()];
}
