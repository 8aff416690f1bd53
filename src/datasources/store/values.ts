import type { TypeShape } from '../tables/column-types.ts';
import { type Table, typeOf } from '../tables/table.ts';

export type Cells = Record<string, unknown>;

const INT_LIMIT = 2 ** 31;

export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function toFloat32(value: number): number {
  return Number(Math.fround(value).toPrecision(7));
}

/** What a column reads as when nothing is stored in it. */
export function emptyValue(type: TypeShape): unknown {
  if (type.kind === 'map') return {};
  return type.kind === 'list' || type.kind === 'set' ? [] : null;
}

export function mapValues(object: object, convert: (value: unknown, key: string) => unknown): Cells {
  // A spread, since assigning to a new object would lose a key named `__proto__`.
  const mapped: Cells = { ...object };
  for (const key in mapped) mapped[key] = convert(mapped[key], key);
  return mapped;
}

function cleanText(text: string): string {
  return (text.includes('\0') ? text.replaceAll('\0', '') : text).toWellFormed();
}

function fits(type: TypeShape, value: unknown): boolean {
  switch (type.kind) {
    case 'text':
      return typeof value === 'string';
    case 'int':
      return Number.isInteger(value) && (value as number) >= -INT_LIMIT && (value as number) < INT_LIMIT;
    case 'bigint':
      return Number.isSafeInteger(value);
    case 'float':
      return typeof value === 'number' && Number.isFinite(Math.fround(value));
    case 'double':
      return Number.isFinite(value);
    case 'boolean':
      return typeof value === 'boolean';
    case 'timestamp':
      return value instanceof Date && !Number.isNaN(value.getTime());
    case 'blob':
      return value instanceof Uint8Array;
    case 'list':
    case 'set':
      return Array.isArray(value) && value.every((member) => member !== null && member !== undefined);
    case 'map':
      return (
        typeof value === 'object' &&
        Object.values(value as object).every((v) => v !== null && v !== undefined)
      );
    case 'record':
      return typeof value === 'object';
  }
}

/** Checks a value and puts it in the form that both stores keep alike. An empty collection becomes null. */
function normalise(type: TypeShape, value: unknown, where: string): unknown {
  if (value === null || value === undefined) return null;
  if (!fits(type, value)) throw new TypeError(`${where} cannot hold this value as ${type.kind}`);
  switch (type.kind) {
    case 'text':
      return cleanText(value as string);
    case 'list':
    case 'set': {
      const members = (value as unknown[]).map((member) => normalise(type.of, member, where));
      if (members.length === 0) return null;
      return type.kind === 'set' ? [...new Set(members as string[])].sort(byCodePoint) : members;
    }
    case 'map': {
      const entries = Object.entries(value).map(([key, v]) => [cleanText(key), normalise(type.of, v, where)]);
      return entries.length === 0 ? null : Object.fromEntries(entries);
    }
    case 'record':
      return mapValues(type.fields, (field, name) =>
        normalise(field as TypeShape, (value as Cells)[name], where),
      );
    default:
      return value;
  }
}

/** The values of the named key columns, in order. */
export function keyCells(table: Table, names: readonly string[], key: object): unknown[] {
  return names.map((name) => {
    const value = normalise(typeOf(table, name), (key as Cells)[name], `${table.name}.${name}`);
    if (value === null || (value === '' && name in table.partitionKey)) {
      throw new TypeError(`${table.name}.${name} is part of the key and cannot be empty`);
    }
    return value;
  });
}

/** The cells that a write sets. With `wholeRow`, omitted columns are cleared. */
export function valueCells(table: Table, values: object, wholeRow: boolean): Cells {
  const cells: Cells = wholeRow ? mapValues(table.columns, () => null) : {};
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) continue;
    const type = table.columns[name]?.type;
    if (type === undefined) throw new TypeError(`${table.name} has no value column ${name}`);
    cells[name] = value === null ? null : normalise(type, value, `${table.name}.${name}`);
  }
  return cells;
}

export function placeholders(count: number): string {
  return Array<string>(count).fill('?').join(', ');
}

export function quoted(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}

export function whereEqual(names: readonly string[]): string {
  return names.map((name) => `"${name}" = ?`).join(' AND ');
}

/** A partition read, which SQL and CQL word alike. The caller encodes `cells`, then binds the limit. */
export function rangeClauses(
  table: Table,
  partition: object,
  { after, descending }: { after?: object | null; descending?: boolean },
): { where: string; orderBy: string; names: string[]; cells: unknown[] } {
  const names = Object.keys(table.partitionKey);
  const clustering = Object.keys(table.clusteringKey);
  const cells = keyCells(table, names, partition);
  let where = whereEqual(names);
  if (after) {
    where += ` AND (${quoted(clustering)}) ${descending ? '<' : '>'} (${placeholders(clustering.length)})`;
    names.push(...clustering);
    cells.push(...keyCells(table, clustering, after));
  }
  const order = clustering.map((name) => `"${name}" ${descending ? 'DESC' : 'ASC'}`).join(', ');
  return { where, orderBy: order && `ORDER BY ${order}`, names, cells };
}
