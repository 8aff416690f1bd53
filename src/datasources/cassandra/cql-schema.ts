import type { TypeShape } from '../tables/column-types.ts';
import { BLOB_TABLES, TABLES } from '../tables/index.ts';
import { type Keyspace, type Table, typeOf } from '../tables/table.ts';

export type RecordType = Extract<TypeShape, { kind: 'record' }>;

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** A type as `system_schema` spells it. Lists are frozen: otherwise a retried write would double their members. */
export function cqlType(type: TypeShape, isNested = false): string {
  switch (type.kind) {
    case 'record':
      return `frozen<${type.name}>`;
    case 'list':
    case 'set':
    case 'map': {
      const collection = `${type.kind}<${type.kind === 'map' ? 'text, ' : ''}${cqlType(type.of, true)}>`;
      return isNested || type.kind === 'list' ? `frozen<${collection}>` : collection;
    }
    default:
      return type.kind;
  }
}

export function tablesIn(keyspace: Keyspace): Table[] {
  return [...TABLES, ...BLOB_TABLES].filter((table) => table.keyspace === keyspace);
}

/** Each after the records that it holds. */
export function recordsIn(keyspace: Keyspace): RecordType[] {
  const within = (type: TypeShape): RecordType[] => {
    if (type.kind === 'record') return [...Object.values(type.fields).flatMap(within), type];
    return 'of' in type ? within(type.of) : [];
  };
  return [...new Set(tablesIn(keyspace).flatMap((table) => Object.values(table.types).flatMap(within)))];
}

export function createType(keyspace: string, { name, fields }: RecordType): string {
  const lines = Object.entries(fields).map(
    ([field, type]) => `  "${snakeCase(field)}" ${cqlType(type, true)}`,
  );
  return `CREATE TYPE IF NOT EXISTS ${keyspace}.${name} (\n${lines.join(',\n')}\n)`;
}

export function createTable(keyspace: string, table: Table): string {
  const lines = Object.keys(table.types).map((name) => `  ${name} ${cqlType(typeOf(table, name))},`);
  const key = [`(${Object.keys(table.partitionKey).join(', ')})`, ...Object.keys(table.clusteringKey)].join(
    ', ',
  );
  return `CREATE TABLE IF NOT EXISTS ${keyspace}.${table.name} (\n${lines.join('\n')}\n  PRIMARY KEY (${key})\n)`;
}

export function indexName(table: Table, column: string): string {
  return `${table.name}_by_${column}`;
}

export function createIndex(keyspace: string, table: Table, column: string): string {
  return `CREATE INDEX IF NOT EXISTS ${indexName(table, column)} ON ${keyspace}.${table.name} (${column}) USING 'sai'`;
}

/** All that a keyspace holds, for the files in `cql/`. */
export function keyspaceStatements(keyspace: Keyspace): string[] {
  return [
    ...recordsIn(keyspace).map((type) => createType(keyspace, type)),
    ...tablesIn(keyspace).flatMap((table) => [
      createTable(keyspace, table),
      ...table.indexed.map((column) => createIndex(keyspace, table, column)),
    ]),
  ];
}
