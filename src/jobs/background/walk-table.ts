import { setTimeout as sleep } from 'node:timers/promises';
import type { Selection } from '../../datasources/store/store.ts';
import type { ColumnName, Key, Table } from '../../datasources/tables/table.ts';
import type { JobRun } from './job.ts';

const DONE = 'done';

/** Hands over a table a page at a time, and resumes where a run stopped. It rests as long as it works. */
export async function walkTable<T extends Table, C extends ColumnName<T> = ColumnName<T>>(
  run: JobRun,
  table: T,
  { limit, columns }: { limit: number; columns?: readonly C[] },
  take: (rows: (Key<T> & Selection<T, C>)[]) => Promise<unknown>,
): Promise<void> {
  const { store, signal } = run;
  for (let cursor = run.cursor[table.name] ?? null; cursor !== DONE;) {
    const started = performance.now();
    const page = await store.scan(table, { cursor, limit, columns });
    await take(page.rows);
    cursor = page.cursor ?? DONE;
    await run.save({ [table.name]: cursor });
    if (cursor !== DONE) await sleep(performance.now() - started, null, { signal });
  }
}
