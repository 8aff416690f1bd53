import { DAY_MS, type Version } from '../../model/clock.ts';
import { codeOf, messageOf } from '../../model/errors.ts';
import { byCodePoint, placeholders, quoted, whereEqual } from '../store/values.ts';
import { CellVersions } from './cell-versions.ts';
import type { SqlValue } from './codec.ts';
import { Connection, IS_LIVE } from './connection.ts';
import type { MergeGroup } from './merge-groups.ts';
import { catchUpIndex } from './search/indexer.ts';

type SqlCells = Record<string, SqlValue>;

type RowWrite = { table: string; key: SqlValue[] } & (
  | { kind: 'patch'; cells: SqlCells; version: Version; ttlSeconds: number | null }
  | { kind: 'add'; sign: '+' | '-'; column: string; members: string[]; version: Version }
  | { kind: 'delete'; version: Version }
  | { kind: 'swap'; expected: string | null; cells: SqlCells; ttlSeconds: number | null }
);

type BulkWrite = { kind: 'merge'; table: string; groups: MergeGroup[] };

export type Write = RowWrite | BulkWrite;

/** Whether the write applied, or why it failed. */
export type WriteResult = boolean | { error: string };

interface Layout {
  keyNames: string[];
  valueNames: string[];
  bits: Map<string, bigint>;
  where: string;
}

interface RowState {
  exists: boolean;
  isLive: boolean;
  deleted: Version;
  versions: CellVersions;
}

// As long as Cassandra keeps a tombstone: until then, a late write cannot bring a deleted row back.
const TOMBSTONE_MS = 10 * DAY_MS;
const PURGE_ROWS = 2000;
// Stands for the row itself, which exists even when all its values are null.
const ROW_BIT = 1n;

/** Applies writes with Cassandra's rules for versions. */
export class Writer {
  readonly #connection: Connection;
  readonly #layouts = new Map<string, Layout>();

  constructor(file: string) {
    this.#connection = new Connection(file, false);
    this.#connection.db.pragma('synchronous = FULL');
    this.#connection.db.pragma('journal_size_limit = 67108864');
  }

  /** One transaction, and so one sync to disk, for the whole batch. A bad write fails alone. */
  write(batch: Write[]): WriteResult[] {
    const { db } = this.#connection;
    const applyAll = db.transaction(() => {
      const results = batch.map((write) => {
        try {
          return write.kind === 'merge' ? this.#merge(write) : this.#apply(write);
        } catch (error) {
          // Some faults, such as a full disk, roll back the whole transaction.
          if (!db.inTransaction || codeOf(error) === 'SQLITE_FULL') throw error;
          return { error: messageOf(error) };
        }
      });
      catchUpIndex(this.#connection);
      return results;
    });
    return applyAll.immediate();
  }

  /** Removes some expired rows, and tells whether there may be more. */
  purge(table: string): boolean {
    const key = quoted(this.#layout(table).keyNames);
    const expired = `SELECT ${key} FROM "${table}" WHERE _expires <= ? LIMIT ${PURGE_ROWS}`;
    const remove = this.#connection.statement(`DELETE FROM "${table}" WHERE (${key}) IN (${expired})`);
    return remove.run(Date.now()).changes === PURGE_ROWS;
  }

  close(): void {
    this.#connection.db.close();
  }

  /** A new row takes one statement. Only a row that exists goes the long way, by its versions. */
  #merge({ table, groups }: BulkWrite): boolean {
    const { keyNames, bits } = this.#layout(table);
    for (const { columns, sets, cells } of groups) {
      const names = ['_versions', ...keyNames, ...columns];
      const insert = this.#connection.statement(
        `INSERT INTO "${table}" (_live, ${quoted(names)}) VALUES (1, ${placeholders(names.length)}) ON CONFLICT DO NOTHING`,
      );
      const versionsAt = CellVersions.firstWrites(
        columns.reduce((mask, name) => mask | (bits.get(name) ?? 0n), ROW_BIT),
      );
      for (let at = 0; at < cells.length; at += names.length) {
        const version = cells[at] as Version;
        const row = cells.slice(at + 1, at + names.length);
        if (insert.run(versionsAt(version), row).changes === 1) continue;
        const target = { table, key: row.splice(0, keyNames.length), version };
        const patch: SqlCells = {};
        for (const [index, column] of columns.entries()) {
          const value = row[index] ?? null;
          if (!sets.includes(column)) patch[column] = value;
          else
            this.#apply({
              kind: 'add',
              sign: '+',
              ...target,
              column,
              members: JSON.parse(value as string) as string[],
            });
        }
        if (sets.length === 0 || sets.length < columns.length)
          this.#apply({ kind: 'patch', ...target, cells: patch, ttlSeconds: null });
      }
    }
    return true;
  }

  #apply(write: RowWrite): boolean {
    const state = this.#state(write);
    switch (write.kind) {
      case 'patch':
        return this.#patch(write, state, write.cells, write.version, write.ttlSeconds);
      case 'add': {
        const held = JSON.parse((this.#liveCell(write, write.column) as string | null) ?? '[]') as string[];
        const given = new Set(write.members);
        const members = [
          ...(write.sign === '+' ? given.union(new Set(held)) : new Set(held).difference(given)),
        ];
        const cell = members.length > 0 ? JSON.stringify(members.sort(byCodePoint)) : null;
        return this.#patch(write, state, { [write.column]: cell }, write.version, null);
      }
      case 'delete':
        return this.#delete(write, state, write.version);
      case 'swap':
        if (this.#liveCell(write, 'revision') !== write.expected) return false;
        this.#save(write, state, { ...write.cells, _live: 1, _expires: expiry(write.ttlSeconds) });
        return true;
    }
  }

  #patch(
    write: RowWrite,
    state: RowState,
    cells: SqlCells,
    version: Version,
    ttlSeconds: number | null,
  ): boolean {
    if (version <= state.deleted) return false;
    const { bits, valueNames } = this.#layout(write.table);
    // A union cannot undo a newer write, so it applies whatever its version.
    const newer = write.kind === 'add' ? 0n : state.versions.notOlderThan(version);
    const saved: SqlCells = state.exists && !state.isLive ? nulls(valueNames) : {};
    const isNewest = (state.versions.notOlderThan(version) & ROW_BIT) === 0n;
    // A row has one expiry, the newest write's. Cells that it would keep beyond their own time go at once.
    const isExpired = ttlSeconds !== null && !isNewest;
    let written = 0n;
    for (const [name, value] of Object.entries(cells)) {
      const bit = bits.get(name) ?? 0n;
      if ((newer & bit) !== 0n) continue;
      saved[name] = isExpired ? null : value;
      written |= bit;
    }
    state.versions.set((written | ROW_BIT) & ~state.versions.notOlderThan(version), version);
    if (isNewest) saved._expires = expiry(ttlSeconds);
    this.#save(write, state, { ...saved, _live: 1, _versions: state.versions.toString() });
    return true;
  }

  #delete(write: RowWrite, state: RowState, version: Version): boolean {
    if (version <= state.deleted) return false;
    const { bits, valueNames } = this.#layout(write.table);
    state.versions.dropThrough(version);
    const surviving = state.versions.notOlderThan(version);
    this.#save(write, state, {
      ...nulls(valueNames.filter((name) => (surviving & (bits.get(name) ?? 0n)) === 0n)),
      ...(surviving === 0n && { _live: 0, _expires: Date.now() + TOMBSTONE_MS }),
      _deleted: version,
      _versions: state.versions.toString(),
    });
    return true;
  }

  #state({ table, key }: RowWrite): RowState {
    const sql = `SELECT ${IS_LIVE}, _deleted, _versions FROM "${table}" WHERE ${this.#layout(table).where}`;
    const row = this.#connection.statement(sql).get(Date.now(), ...key);
    const isLive = row?.[0] === 1;
    return {
      exists: row !== undefined,
      isLive,
      deleted: (row?.[1] as number | null) ?? 0,
      versions: new CellVersions(isLive ? (row[2] as string | null) : null),
    };
  }

  #liveCell({ table, key }: RowWrite, column: string): unknown {
    const sql = `SELECT "${column}" FROM "${table}" WHERE ${this.#layout(table).where} AND ${IS_LIVE}`;
    return this.#connection.statement(sql).get(...key, Date.now())?.[0] ?? null;
  }

  #save({ table, key }: RowWrite, state: RowState, cells: SqlCells): void {
    const { keyNames, where } = this.#layout(table);
    const names = Object.keys(cells);
    const all = [...names, ...keyNames];
    const sql = state.exists
      ? `UPDATE "${table}" SET ${names.map((name) => `"${name}" = ?`).join(', ')} WHERE ${where}`
      : `INSERT INTO "${table}" (${quoted(all)}) VALUES (${placeholders(all.length)})`;
    this.#connection.statement(sql).run(...Object.values(cells), ...key);
  }

  #layout(table: string): Layout {
    let layout = this.#layouts.get(table);
    if (layout === undefined) {
      const columns = this.#connection.db.pragma(`table_info("${table}")`) as { name: string; pk: number }[];
      const keyNames = columns.filter(({ pk }) => pk > 0).map(({ name }) => name);
      layout = {
        keyNames,
        valueNames: columns
          .filter(({ name, pk }) => pk === 0 && !name.startsWith('_'))
          .map(({ name }) => name),
        bits: new Map(columns.map(({ name }, position) => [name, 1n << BigInt(position)])),
        where: whereEqual(keyNames),
      };
      this.#layouts.set(table, layout);
    }
    return layout;
  }
}

function expiry(ttlSeconds: number | null): number | null {
  return ttlSeconds === null ? null : Date.now() + ttlSeconds * 1000;
}

function nulls(names: string[]): SqlCells {
  return Object.fromEntries(names.map((name) => [name, null]));
}
