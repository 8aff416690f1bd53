import type { ColumnType, TypeShape } from './column-types.ts';

export const KEYSPACES = ['domain_discovery', 'profiles'] as const;
export type Keyspace = (typeof KEYSPACES)[number];

export interface Column<Owner extends string = string, T = unknown> {
  /** The only scanner or part of the product that writes it. */
  owner: Owner;
  type: ColumnType<T>;
}

type Types = Record<string, ColumnType<unknown>>;
type Columns = Record<string, Column>;

export interface Table<P extends Types = Types, C extends Types = Types, V extends Columns = Columns> {
  keyspace: Keyspace;
  name: string;
  partitionKey: P;
  clusteringKey: C;
  columns: V;
  /** Columns with a secondary index on Cassandra. */
  indexed: readonly string[];
  /** The partition key's columns, then the clustering key's. */
  keyNames: readonly string[];
  /** The type of every column, keys first. */
  types: Readonly<Record<string, TypeShape>>;
  /** Only in a view by `entryView`: the map that holds its value column. */
  entriesOf?: string;
}

type ValueOf<Type> = Type extends { readonly value?: infer T } ? Exclude<T, undefined> : never;
// Cassandra cannot tell an empty collection from a missing one, so collections always read as empty.
type Stored<T> = [T] extends [unknown[]] ? T : string extends keyof T ? T : T | null;
type KeyValues<T extends Types> = { [Name in keyof T]: ValueOf<T[Name]> };

export type Partition<T extends Table> = KeyValues<T['partitionKey']>;
export type Clustering<T extends Table> = KeyValues<T['clusteringKey']>;
export type Key<T extends Table> = Partition<T> & Clustering<T>;
export type Values<T extends Table> = {
  [Name in keyof T['columns']]: Stored<ValueOf<T['columns'][Name]['type']>>;
};
export type Row<T extends Table> = Key<T> & Values<T>;
export type ColumnName<T extends Table> = keyof T['columns'] & string;
export type OwnedValues<T extends Table, Owner extends string> = {
  [Name in keyof T['columns'] as T['columns'][Name]['owner'] extends Owner ? Name : never]: Values<T>[Name];
};

export function ownedBy<Owner extends string, T extends Types>(
  owner: Owner,
  types: T,
): { [Name in keyof T]: { owner: Owner; type: T[Name] } } {
  return Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { owner, type }])) as never;
}

export function defineTable<
  P extends Types,
  V extends Columns,
  C extends Types = Record<never, never>,
>(table: {
  keyspace: Keyspace;
  name: string;
  partitionKey: P;
  clusteringKey?: C;
  columns: V;
  indexed?: (keyof V & string)[];
}): Table<P, C, V> {
  const clusteringKey = table.clusteringKey ?? ({} as C);
  const keyTypes = { ...table.partitionKey, ...clusteringKey };
  const valueTypes = Object.entries(table.columns).map(([name, { type }]) => [name, type] as const);
  return {
    ...table,
    clusteringKey,
    indexed: table.indexed ?? [],
    keyNames: Object.keys(keyTypes),
    types: { ...keyTypes, ...Object.fromEntries(valueTypes) },
  };
}

/** For reading one entry of a map of numbers as a column, without the cost of the rest. `entry` is never a user's text. */
export function entryView<T extends Table, Entry extends string>(
  table: T,
  map: ColumnName<T>,
  entry: Entry,
): Table<T['partitionKey'], T['clusteringKey'], Record<Entry, Column<string, number>>> {
  const { owner, type } = table.columns[map] as Column;
  if (type.kind !== 'map' || type.of.kind !== 'double' || !/^\w+$/.test(entry))
    throw new Error(`${table.name}.${map} has no number called ${entry}`);
  const columns = { [entry]: { owner, type: type.of } } as Record<Entry, Column<string, number>>;
  return { ...defineTable({ ...table, columns, indexed: [] }), entriesOf: map };
}

const columnsByOwner = new WeakMap<Table, Map<string | undefined, string[]>>();

export function columnsOwnedBy<T extends Table>(table: T, owner: string): ColumnName<T>[] {
  const groups =
    columnsByOwner.get(table) ??
    Map.groupBy(Object.keys(table.columns), (name) => table.columns[name]?.owner);
  columnsByOwner.set(table, groups);
  return [...(groups.get(owner) ?? [])];
}

export function typeOf(table: Table, column: string): TypeShape {
  const type = table.types[column];
  if (type === undefined) throw new Error(`${table.name} has no column ${column}`);
  return type;
}
