import cassandra from 'cassandra-driver';
import { messageOf, SetupError } from '../../model/errors.ts';
import type { CassandraSettings } from '../../model/settings.ts';
import { META_TABLE } from '../store/format.ts';
import { toFloat32 } from '../store/values.ts';
import { Session } from './session.ts';

/** A table as the cluster declares it. No two clusters need agree. */
export interface OriginalTable {
  /** With its keyspace. */
  name: string;
  keyNames: string[];
  /** Each column's CQL type. */
  types: Record<string, string>;
}

export interface OriginalRow {
  table: OriginalTable;
  cells: Record<string, unknown>;
  /** When each cell was written, in epoch milliseconds. Collections have no such time. */
  writtenAt: Record<string, number>;
}

const KEYSPACES = ['domain_discovery', 'profiles', 'maps'];
const WRITTEN = 'written ';

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

function plain(value: unknown, type = ''): unknown {
  if (value === null || value === undefined) return null;
  if (value instanceof Map)
    return Object.fromEntries([...value].map(([key, member]) => [String(key), plain(member)]));
  if (Array.isArray(value)) return value.map((member) => plain(member));
  if (typeof value === 'number') return type === 'float' ? toFloat32(value) : value;
  if (value instanceof cassandra.types.LocalDate) return value.toString();
  // A bigint, varint or decimal.
  return (value as { toNumber?(): number }).toNumber?.() ?? value;
}

/** An original Blue Frog's Cassandra. It is sent nothing but SELECT. */
export class OriginalCluster {
  readonly #session: Session;
  readonly #tables = new Map<string, OriginalTable>();

  private constructor(session: Session) {
    this.#session = session;
  }

  static async connect(settings: CassandraSettings): Promise<OriginalCluster> {
    const session = await Session.connect(settings, '--hosts and --data-center');
    const cluster = new OriginalCluster(session);
    try {
      await cluster.#describe();
      return cluster;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** By their names without the prefix, such as `profiles.billing_info`. */
  get tables(): ReadonlyMap<string, OriginalTable> {
    return this.#tables;
  }

  /** `cursor` is null at both ends, and holds across connections. */
  async page(
    table: OriginalTable,
    limit: number,
    cursor: string | null,
  ): Promise<{ rows: OriginalRow[]; cursor: string | null }> {
    const page = await this.#select(table, '', [], { fetchSize: limit, pageState: cursor ?? undefined });
    return { rows: page.rows, cursor: page.cursor };
  }

  /** The rows under the start of a key. None if the cluster lacks the table. */
  async find(name: string, key: Record<string, string>): Promise<OriginalRow[]> {
    const table = this.#tables.get(name);
    if (table === undefined || Object.values(key).includes('')) return [];
    const where = Object.keys(key).map((column) => `${quoted(column)} = ?`);
    return (await this.#select(table, `WHERE ${where.join(' AND ')}`, Object.values(key))).rows;
  }

  close(): Promise<void> {
    return this.#session.close();
  }

  async #select(
    table: OriginalTable,
    where: string,
    parameters: string[],
    options: cassandra.QueryOptions = {},
  ): Promise<{ rows: OriginalRow[]; cursor: string | null }> {
    const names = Object.keys(table.types);
    const timed = names.filter(
      (name) => !table.keyNames.includes(name) && /^\w+$/.test(table.types[name] ?? ''),
    );
    const times = timed.map((name) => `WRITETIME(${quoted(name)}) AS ${quoted(WRITTEN + name)}`);
    const cql = `SELECT ${[...names.map(quoted), ...times].join(', ')} FROM ${table.name} ${where}`;
    const result = await this.#session.run(cql, parameters, options).catch((error: unknown) => {
      throw new SetupError(`Cannot read ${table.name} of the original: ${messageOf(error)}`);
    });
    const rows = result.rows.map((row) => {
      const cells = Object.fromEntries(names.map((name) => [name, plain(row[name], table.types[name])]));
      const writtenAt = timed
        .filter((name) => cells[name] !== null)
        .map((name) => [name, Math.floor(Number(plain(row[WRITTEN + name])) / 1000)] as const);
      return { table, cells, writtenAt: Object.fromEntries(writtenAt) };
    });
    return { rows, cursor: result.pageState ?? null };
  }

  async #describe(): Promise<void> {
    const prefix = this.#session.settings.keyspacePrefix;
    for (const keyspace of KEYSPACES) {
      const columns = await this.#session.all(
        'SELECT table_name, column_name, kind, type FROM system_schema.columns WHERE keyspace_name = ?',
        [prefix + keyspace],
      );
      for (const column of columns) {
        const [table, name] = [column.table_name as string, column.column_name as string];
        if (table === META_TABLE)
          throw new SetupError(`The keyspace ${prefix + keyspace} is one of ours, not the original's.`);
        const id = `${keyspace}.${table}`;
        const held = this.#tables.get(id) ?? { name: prefix + id, keyNames: [], types: {} };
        this.#tables.set(id, held);
        held.types[name] = column.type as string;
        if (column.kind === 'partition_key' || column.kind === 'clustering') held.keyNames.push(name);
      }
    }
    if (this.#tables.size === 0)
      throw new SetupError(
        `The cluster has no tables in ${KEYSPACES.map((keyspace) => prefix + keyspace).join(', ')}.`,
      );
  }
}
