import { compileFunction } from 'node:vm';
import { type Cells, mapValues, toFloat32 } from '../store/values.ts';
import type { TypeShape } from '../tables/column-types.ts';
import { type Table, typeOf } from '../tables/table.ts';

export type SqlValue = string | number | Uint8Array | null;
type Converter = (value: unknown) => unknown;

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

/** Null when the value needs no conversion. */
function jsonEncoder(type: TypeShape): Converter | null {
  switch (type.kind) {
    case 'timestamp':
      return (value) => value && (value as Date).getTime();
    case 'float':
      return (value) => (value === null ? null : toFloat32(value as number));
    case 'list':
    case 'set': {
      const member = jsonEncoder(type.of);
      return member && ((value) => value && (value as unknown[]).map(member));
    }
    case 'map': {
      const member = jsonEncoder(type.of);
      return member && ((value) => value && mapValues(value, member));
    }
    case 'record': {
      const fields = Object.entries(type.fields).map(([name, field]) => ({
        name,
        encode: jsonEncoder(field),
      }));
      // By position, as Cassandra keeps them: half the text to parse. Fields can therefore only be appended.
      return (value) =>
        value &&
        fields.map(({ name, encode }) => (encode ? encode((value as Cells)[name]) : (value as Cells)[name]));
    }
    default:
      return null;
  }
}

const encoders = new WeakMap<TypeShape, Converter | null>();

/** Takes a normalised value. Collections and records, which SQLite lacks, become JSON text. */
export function encode(type: TypeShape, value: unknown): SqlValue {
  if (value === null) return null;
  if (type.kind === 'boolean') return Number(value);
  if (type.kind === 'text') return value as string;
  if (!encoders.has(type)) encoders.set(type, jsonEncoder(type));
  const plain = encoders.get(type)?.(value) ?? value;
  return 'of' in type || 'fields' in type ? JSON.stringify(plain) : (plain as SqlValue);
}

/**
 * Builds an object from an array, field by field. It is compiled from our own column names, since one object
 * literal per shape is several times faster than a loop, and this is most of the cost of a read.
 */
function objectDecoder(fields: [name: string, decode: Converter | null][]): (cells: unknown[]) => Cells {
  const properties = fields.map(([name, decode], index) => {
    const cell = `cells[${index}] ?? null`;
    return `${JSON.stringify(name)}: ${decode ? `decoders[${index}](${cell})` : cell}`;
  });
  const build = compileFunction(`return (cells) => ({ ${properties.join(', ')} });`, ['decoders']);
  return (build as (decoders: unknown) => (cells: unknown[]) => Cells)(fields.map(([, decode]) => decode));
}

/** Null when the JSON value needs no conversion. */
function jsonDecoder(type: TypeShape): Converter | null {
  switch (type.kind) {
    case 'timestamp':
      return (stored) => (stored === null ? null : new Date(stored as number));
    case 'list':
    case 'set': {
      const member = jsonDecoder(type.of);
      return (stored) => (member && stored ? (stored as unknown[]).map(member) : (stored ?? []));
    }
    case 'map': {
      const member = jsonDecoder(type.of);
      return (stored) => (member && stored ? mapValues(stored, member) : (stored ?? {}));
    }
    case 'record': {
      const decode = objectDecoder(
        Object.entries(type.fields).map(([name, field]) => [name, jsonDecoder(field)]),
      );
      return (stored) => (stored === null ? null : decode(stored as unknown[]));
    }
    default:
      return null;
  }
}

function cellDecoder(type: TypeShape): Converter | null {
  if (type.kind === 'boolean') return (stored) => (stored === null ? null : stored === 1);
  const fromJson = jsonDecoder(type);
  if (fromJson === null || type.kind === 'timestamp') return fromJson;
  return (stored) => fromJson(stored === null ? null : JSON.parse(stored as string));
}

/** Turns the raw cells of a SELECT of `columns` into a row. */
export function rowDecoder(table: Table, columns: readonly string[]): (cells: unknown[]) => Cells {
  return objectDecoder(columns.map((name) => [name, cellDecoder(typeOf(table, name))]));
}

export function encodeCells(table: Table, names: readonly string[], cells: unknown[]): SqlValue[] {
  return names.map((name, index) => encode(typeOf(table, name), cells[index]));
}
