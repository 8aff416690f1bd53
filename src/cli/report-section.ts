import { table } from './output.ts';

type Value = string | number | boolean | null | undefined | string[];
export type Line = [label: string, value: Value];

/** Values that are not known are left out. */
function rowsOf([label, value]: Line): string[][] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value))
    return (value.length > 0 ? value : ['none']).map((item, index) => [index ? '' : label, item]);
  return [[label, typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value)]];
}

export function section(title: string, foundAt: string | null, scanStart: string, lines: Line[]): string {
  const age = foundAt !== null && foundAt < scanStart ? ` (from an earlier scan, at ${foundAt})` : '';
  const rows = lines.flatMap(rowsOf);
  return rows.length > 0 ? `${title}${age}\n${table(rows, '  ')}` : '';
}
