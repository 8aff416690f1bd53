import { type Table, typeOf } from '../../../datasources/tables/table.ts';
import { known } from '../cargo.ts';
import type { OldRow } from '../old-row.ts';

const DEFAULT = "0 or false, which is also a failed scan's default";

function readAs(row: OldRow, table: Table, column: string): unknown {
  switch (typeOf(table, column).kind) {
    case 'boolean':
      return row.flag(column);
    case 'int':
      return row.int(column);
    case 'float':
      return row.number(column);
    case 'list':
      return row.list(column, column === 'addresses' ? null : ',');
    default:
      return row.text(column);
  }
}

/** The known values of columns that `table` has under the same name, as its types. */
export function sameColumns(row: OldRow, table: Table, columns: readonly string[]): Record<string, unknown> {
  return known(Object.fromEntries(columns.map((column) => [column, readAs(row, table, column)])));
}

/** For columns that the original filled with defaults whenever it had not looked, or had failed to. */
export function withoutDefaults(row: OldRow, values: Record<string, unknown>): Record<string, unknown> {
  const defaults = Object.keys(values).filter((column) => values[column] === 0 || values[column] === false);
  for (const column of defaults) row.leave(column, DEFAULT);
  return Object.fromEntries(Object.entries(values).filter(([column]) => !defaults.includes(column)));
}
