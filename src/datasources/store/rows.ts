import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { KeyedMutex } from '../../model/keyed-mutex.ts';
import type { Clustering, ColumnName, Key, Partition, Row, Table, Values } from '../tables/table.ts';
import type { Merge, Selection, Store } from './store.ts';

const PAGE_ROWS = 500;
const MAX_UPDATE_ATTEMPTS = 40;

export async function getRow<T extends Table, C extends ColumnName<T> = ColumnName<T>>(
  store: Store,
  table: T,
  key: Key<T>,
  columns?: readonly C[],
): Promise<Selection<T, C> | null> {
  const [row] = await store.getMany(table, [key], columns);
  return row ?? null;
}

/** Walks a partition in clustering order, a page at a time. */
export async function* rowsOf<T extends Table>(
  store: Store,
  table: T,
  partition: Partition<T>,
  after: Clustering<T> | null = null,
): AsyncGenerator<Row<T>> {
  for (;;) {
    const rows: Row<T>[] = await store.range(table, partition, { limit: PAGE_ROWS, after });
    yield* rows;
    if (rows.length < PAGE_ROWS) return;
    after = rows.at(-1) ?? null;
  }
}

/** `mergeMany` by single writes. */
export async function mergeEach<T extends Table>(
  store: Store,
  table: T,
  rows: readonly Merge<T>[],
): Promise<void> {
  await Promise.all(
    rows.map(async ({ key, values, version }) => {
      const entries = Object.entries(values);
      const sets = entries.filter(([name]) => table.types[name]?.kind === 'set');
      const others = Object.fromEntries(entries.filter((entry) => !sets.includes(entry)));
      await Promise.all([
        store.patch(table, key, others as Partial<Values<T>>, { version }),
        ...sets.map(([name, members]) => store.addToSet(table, key, name, members as string[], version)),
      ]);
    }),
  );
}

export type Unrevised<T extends Table> = Omit<Values<T>, 'revision'>;

// Taking turns within a process spares Cassandra contended Paxos rounds.
const turns = new WeakMap<Store, KeyedMutex>();

/**
 * Reads, edits and compare-and-sets a row until that holds. `edit` may run more than once, even on its
 * own result, and returns null to leave the row alone. Resolves to the row as it then stands.
 */
export function updateRow<T extends Table>(
  store: Store,
  table: T,
  key: Key<T>,
  edit: (current: Unrevised<T> | null) => Unrevised<T> | null | Promise<Unrevised<T> | null>,
  ttlSeconds?: number,
): Promise<Unrevised<T> | null> {
  const mutex = turns.get(store) ?? new KeyedMutex();
  turns.set(store, mutex);
  return mutex.run(JSON.stringify([table.name, key]), async () => {
    for (let attempt = 1; attempt <= MAX_UPDATE_ATTEMPTS; attempt++) {
      const current = (await getRow(store, table, key)) as (Unrevised<T> & { revision: string }) | null;
      const edited = await edit(current);
      if (edited === null) return current;
      const values = { ...(edited as Partial<Values<T>>), revision: randomUUID() };
      if (await store.compareAndSet(table, key, current?.revision ?? null, values, ttlSeconds)) return edited;
      await sleep(Math.random() * 5 * attempt);
    }
    throw new Error(
      `A row of ${table.name} kept changing during ${MAX_UPDATE_ATTEMPTS} attempts to update it`,
    );
  });
}
