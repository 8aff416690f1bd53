import { type Cells, emptyValue, mapValues, toFloat32 } from '../store/values.ts';
import type { TypeShape } from '../tables/column-types.ts';
import { type Table, typeOf } from '../tables/table.ts';
import { snakeCase } from './cql-schema.ts';

/** Takes a normalised value to what the driver binds. */
export function encode(type: TypeShape, value: unknown): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case 'blob':
      return Buffer.from(value as Uint8Array);
    case 'list':
      return (value as unknown[]).map((member) => encode(type.of, member));
    case 'map':
      return new Map(Object.entries(value as Cells).map(([key, member]) => [key, encode(type.of, member)]));
    case 'record':
      return Object.fromEntries(
        Object.entries(type.fields).map(([name, field]) => [
          snakeCase(name),
          encode(field, (value as Cells)[name]),
        ]),
      );
    default:
      return value;
  }
}

function decode(type: TypeShape, stored: unknown): unknown {
  if (stored === null || stored === undefined) return emptyValue(type);
  switch (type.kind) {
    case 'bigint':
      return (stored as { toNumber(): number }).toNumber();
    case 'float':
      return toFloat32(stored as number);
    case 'list':
      return (stored as unknown[]).map((member) => decode(type.of, member));
    case 'map':
      return mapValues(Object.fromEntries(stored as Map<string, unknown>), (member) =>
        decode(type.of, member),
      );
    case 'record':
      return mapValues(type.fields, (field, name) =>
        decode(field as TypeShape, (stored as Cells)[snakeCase(name)]),
      );
    default:
      return stored;
  }
}

export function decodeRow(table: Table, columns: readonly string[], row: Cells): Cells {
  return Object.fromEntries(columns.map((name) => [name, decode(typeOf(table, name), row[name])]));
}
