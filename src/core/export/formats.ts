import { csvCell, csvLine } from '../../model/csv.ts';
import { quote, Refusal } from '../../model/errors.ts';
import type { Cell, Column, ExportColumn, ExportFormat } from '../../model/export.ts';

/** Without it, Excel reads UTF-8 in the system's old code page. */
export const BYTE_ORDER_MARK = '\ufeff';
// Excel would drop a leading zero, round a long number, or see a date.
const LOOKS_NUMERIC = /^[\d\s().,/-]+$/;

/** The named columns in the order given, or else the defaults. A heading serves as a name. */
export function chooseColumns<C extends ExportColumn>(
  all: readonly C[],
  names: string[] | null | undefined,
): C[] {
  if (!names) return all.filter(({ isDefault }) => isDefault);
  const choices = `The columns are ${all.map(({ name }) => name).join(', ')}.`;
  if (names.length === 0)
    throw new Refusal('INVALID', `Name a column, or leave the list out for the defaults. ${choices}`, [
      'input',
      'columns',
    ]);
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_]/g, '');
  const chosen = new Set<C>();
  for (const [index, given] of names.entries()) {
    const column = all.find(({ name }) => plain(name) === plain(given));
    const field = ['input', 'columns', String(index)];
    if (!column) throw new Refusal('INVALID', `${quote(given)} is not a column. ${choices}`, field);
    if (chosen.has(column)) throw new Refusal('INVALID', `${quote(given)} is named twice.`, field);
    chosen.add(column);
  }
  return [...chosen];
}

function csvText({ type }: ExportColumn, value: Cell): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'number') return String(value);
  if (value instanceof Date) return value.toISOString();
  const text = typeof value === 'string' ? value : value.join('; ');
  return csvCell(type !== 'TEXT' && LOOKS_NUMERIC.test(text) ? `'${text}` : text);
}

export function headOf(format: ExportFormat, columns: readonly ExportColumn[]): string {
  return format === 'CSV' ? csvLine(columns.map(({ heading }) => heading)) : '';
}

function csvRecord<Row>(columns: readonly Column<Row>[], row: Row): string {
  let [line, comma] = ['', ''];
  for (const column of columns) {
    line += comma + csvText(column, column.of(row));
    comma = ',';
  }
  // Readers skip a blank line, so a row of one empty cell is quoted.
  return `${line || '""'}\r\n`;
}

function jsonRecord<Row>(columns: readonly Column<Row>[], row: Row): string {
  const record: Record<string, Cell> = {};
  for (const column of columns) record[column.name] = column.of(row) ?? null;
  return `${JSON.stringify(record)}\n`;
}

export function linesOf<Row>(format: ExportFormat, columns: readonly Column<Row>[], rows: Row[]): string {
  const recordOf = format === 'CSV' ? csvRecord : jsonRecord;
  return rows.map((row) => recordOf(columns, row)).join('');
}

/** Ends an export that failed. Its quote is never closed, so it is neither CSV nor JSON, and a parser stops at it. */
export function incompleteLine(reason: string): string {
  return `"INCOMPLETE EXPORT: ${reason.replace(/["\s]+/g, ' ').trim()}\n`;
}
