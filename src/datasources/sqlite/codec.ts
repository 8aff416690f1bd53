import { type Cells, emptyValue, mapValues, toFloat32 } from '../store/values.ts';
import type { TypeShape } from '../tables/column-types.ts';
import { type Table, typeOf } from '../tables/table.ts';

export type SqlValue = string | number | Uint8Array | null;
type Decoder = (stored: unknown) => unknown;

export function sqlType(type: TypeShape): string {
  switch (type.kind) {
    case 'int':
    case 'bigint':
    case 'boolean':
    case 'timestamp':
      return 'INTEGER';
    case 'float':
    case 'double':
      return 'REAL';
    case 'blob':
      return 'BLOB';
    default:
      return 'TEXT';
  }
}

function toJson(type: TypeShape, value: unknown): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case 'timestamp':
      return (value as Date).getTime();
    case 'float':
      return toFloat32(value as number);
    case 'list':
    case 'set':
      return (value as unknown[]).map((member) => toJson(type.of, member));
    case 'map':
      return mapValues(value as Cells, (member) => toJson(type.of, member));
    case 'record':
      // Positions in place of names would be shorter, but could not be read with an SQL shell.
      return mapValues(
        type.fields,
        (field, name) => toJson(field as TypeShape, (value as Cells)[name]) ?? undefined,
      );
    default:
      return value;
  }
}

/** Takes a normalised value. Collections and records, which SQLite lacks, become JSON text. */
export function encode(type: TypeShape, value: unknown): SqlValue {
  if (value === null) return null;
  if (type.kind === 'boolean') return Number(value);
  const plain = toJson(type, value);
  return 'of' in type || 'fields' in type ? JSON.stringify(plain) : (plain as SqlValue);
}

function jsonDecoder(type: TypeShape): Decoder {
  switch (type.kind) {
    case 'timestamp':
      return (stored) => (stored === null ? null : new Date(stored as number));
    case 'list':
    case 'set': {
      const member = jsonDecoder(type.of);
      return (stored) => (stored === null ? [] : (stored as unknown[]).map(member));
    }
    case 'map': {
      const member = jsonDecoder(type.of);
      return (stored) => mapValues(stored ?? {}, member);
    }
    case 'record': {
      const fields = Object.entries(type.fields).map(([name, field]) => [name, jsonDecoder(field)] as const);
      return (stored) => {
        if (stored === null) return null;
        const result: Cells = {};
        for (const [name, decode] of fields) result[name] = decode((stored as Cells)[name] ?? null);
        return result;
      };
    }
    default:
      return (stored) => stored;
  }
}

function decoder(type: TypeShape): Decoder {
  if (type.kind === 'boolean') return (stored) => (stored === null ? null : stored === 1);
  const fromJson = jsonDecoder(type);
  if (!('of' in type || 'fields' in type)) return fromJson;
  return (stored) => (stored === null ? emptyValue(type) : fromJson(JSON.parse(stored as string)));
}

/** Turns the raw cells of a SELECT of `columns` into a row. */
export function rowDecoder(table: Table, columns: readonly string[]): (cells: unknown[]) => Cells {
  const decoders = columns.map((name, index) => ({ name, index, decode: decoder(typeOf(table, name)) }));
  // Copying a template keeps wide rows out of V8's slow dictionary mode.
  const template = Object.fromEntries(columns.map((name) => [name, null]));
  return (cells) => {
    const row: Cells = { ...template };
    for (const { name, index, decode } of decoders) row[name] = decode(cells[index]);
    return row;
  };
}

export function encodeCells(table: Table, names: readonly string[], cells: unknown[]): SqlValue[] {
  return names.map((name, index) => encode(typeOf(table, name), cells[index]));
}
