export type ScalarKind = 'text' | 'int' | 'bigint' | 'float' | 'double' | 'boolean' | 'timestamp' | 'blob';

export type TypeShape =
  | { kind: ScalarKind }
  | { kind: 'list' | 'set' | 'map'; of: TypeShape }
  | { kind: 'record'; name: string; fields: Record<string, TypeShape> };

/** `value` exists only for the compiler, which derives row types from it. */
export type ColumnType<T> = TypeShape & { readonly value?: T };

export const text: ColumnType<string> = { kind: 'text' };
export const int: ColumnType<number> = { kind: 'int' };
/** Holds any safe JavaScript integer. */
export const bigint: ColumnType<number> = { kind: 'bigint' };
/** 32 bits: seven significant digits, on both stores. */
export const float: ColumnType<number> = { kind: 'float' };
export const double: ColumnType<number> = { kind: 'double' };
export const boolean: ColumnType<boolean> = { kind: 'boolean' };
export const timestamp: ColumnType<Date> = { kind: 'timestamp' };
export const blob: ColumnType<Uint8Array> = { kind: 'blob' };

/** Text that only our own code writes, from a closed set. */
export function oneOf<T extends string>(): ColumnType<T> {
  return { kind: 'text' };
}

export function listOf<T>(of: ColumnType<T>): ColumnType<T[]> {
  return { kind: 'list', of };
}

/** Reads back sorted and without repeats. */
export const textSet: ColumnType<string[]> = { kind: 'set', of: text };

export function mapOf<T>(of: ColumnType<T>): ColumnType<Record<string, T>> {
  return { kind: 'map', of };
}

/** A user-defined type on Cassandra. Both stores keep its fields by position, so add new ones only at the end. */
export function record<T>(
  name: string,
  fields: { [Field in keyof T]-?: ColumnType<NonNullable<T[Field]>> },
): ColumnType<T> {
  return { kind: 'record', name, fields };
}
