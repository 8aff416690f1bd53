import { randomUUID } from 'node:crypto';
import { getRow, updateRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { discoveryBacklog, discoveryCounters } from '../../datasources/tables/intake.ts';

const BATCH_NAMES = 2000;
// A spent batch keeps its place this long, so that a writer who slept cannot put names behind the reader.
const SPENT_SECONDS = 7 * 24 * 3600;
const END = { name: 'backlog-end' };
const START = { name: 'backlog-start' };

export interface Batch {
  position: number;
  size: number;
  names: string[];
}

/** A durable first-in, first-out list of names, with any number of writers and one reader. */
export class Backlog {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async size(): Promise<number> {
    const [start, end] = await this.#store.getMany(discoveryCounters, [START, END]);
    return Math.max(0, (end?.value ?? 0) - (start?.value ?? 0));
  }

  // The batch takes its place before the end moves, so a crash leaves no gap for the reader to wait at.
  async append(all: readonly string[]): Promise<void> {
    for (let done = 0; done < all.length;) {
      const names = all.slice(done, done + BATCH_NAMES);
      const key = { position: (await getRow(this.#store, discoveryCounters, END))?.value ?? 0 };
      const batch = { revision: randomUUID(), size: names.length, names };
      const isOurs = await this.#store.compareAndSet(discoveryBacklog, key, null, batch);
      const placed = isOurs ? batch : await getRow(this.#store, discoveryBacklog, key, ['size']);
      await this.#raise(END, key.position + (placed?.size ?? 0));
      if (isOurs) done += names.length;
    }
  }

  /** The oldest batch, which stays until it is removed. */
  async first(): Promise<Batch | null> {
    const position = (await getRow(this.#store, discoveryCounters, START))?.value ?? 0;
    const row = await getRow(this.#store, discoveryBacklog, { position });
    return row && { position, size: row.size ?? 0, names: row.names };
  }

  async remove({ position, size }: Batch): Promise<void> {
    await this.#raise(END, position + size);
    await this.#raise(START, position + size);
    await updateRow(this.#store, discoveryBacklog, { position }, () => ({ size, names: [] }), SPENT_SECONDS);
  }

  async #raise(counter: { name: string }, value: number): Promise<void> {
    await updateRow(this.#store, discoveryCounters, counter, (row) =>
      (row?.value ?? 0) < value ? { value } : null,
    );
  }
}
