import { setTimeout as sleep } from 'node:timers/promises';
import { ERASED_FRESH_MS, erasedIn, ERASURE_LIST } from '../../core/erasure/erased.ts';
import { removeRow } from '../../core/erasure/remove-row.ts';
import { cleanValues, holdsFindings, isErasedRow, tellingColumns } from '../../core/erasure/traces.ts';
import { rowsOf } from '../../datasources/store/rows.ts';
import { auditFigures } from '../../datasources/tables/history.ts';
import { TABLES } from '../../datasources/tables/index.ts';
import { erasures } from '../../datasources/tables/shortlists.ts';
import type { Row, Table } from '../../datasources/tables/table.ts';
import { MINUTE_MS } from '../../model/clock.ts';
import { ERASE_JOB, type ErasureState } from '../../model/erasure.ts';
import type { Job, JobRun } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';
import { redactFiles, redactRow } from './erase/redact.ts';

// Until then, another process may write by a list of erasures that it read before this one.
const SETTLE_MS = 2 * ERASED_FRESH_MS;

async function inState(run: JobRun, ...states: ErasureState[]): Promise<Row<typeof erasures>[]> {
  const rows = await Array.fromAsync(rowsOf(run.store, erasures, ERASURE_LIST));
  return rows.filter(({ kind, state }) => kind !== null && state !== null && states.includes(state));
}

async function move(
  { store, versions }: JobRun,
  rows: Row<typeof erasures>[],
  state: ErasureState,
  version = versions.next(),
): Promise<void> {
  await store.mergeMany(
    erasures,
    rows.map(({ list, subject }) => ({ key: { list, subject }, values: { state }, version })),
  );
}

/** An address can be in any column; a domain's rows show in a few. */
async function sweep(run: JobRun, table: Table, seeksEmails: boolean): Promise<void> {
  const readsAll = seeksEmails && holdsFindings(table);
  const columns = readsAll ? Object.keys(table.columns) : tellingColumns(table);
  await walkTable(run, table, { limit: readsAll ? 100 : 1000, columns }, async (rows) => {
    run.signal.throwIfAborted();
    const erased = await erasedIn(run.store);
    const treat = async (row: (typeof rows)[number]): Promise<void> => {
      const key = Object.fromEntries(table.keyNames.map((name) => [name, row[name]]));
      if (isErasedRow(erased, table, row)) {
        await removeRow(run, table, key);
        run.count('rows-removed');
      } else if (cleanValues(erased, table, row) !== row) {
        await redactRow(run, table, key);
        run.count('rows-redacted');
      }
    };
    await Promise.all(rows.map(treat));
    if (readsAll && table === auditFigures)
      await redactFiles(
        run,
        rows.flatMap((row) => row.files as string[]),
      );
  });
}

const erase: Job = {
  name: ERASE_JOB,
  kind: 'JOB',
  description: 'Removes erased domains and email addresses from every table and report.',
  // An erasure wakes it. This is for one whose process died before it could.
  everyMs: 10 * MINUTE_MS,
  async run(run) {
    // Erasures that come during a walk wait for the next, since it has passed some of their rows.
    if (run.cursor.seeks === undefined) {
      const version = run.versions.next();
      const due = await inState(run, 'WAITING', 'REMOVING');
      if (due.length === 0) return;
      await move(run, due, 'REMOVING', version);
      await run.core.erasures.announce();
      await sleep(SETTLE_MS, null, { signal: run.signal });
      await run.save({ seeks: due.some(({ kind }) => kind === 'EMAIL') ? 'emails' : 'domains' });
    }
    for (const table of TABLES) await sweep(run, table, run.cursor.seeks === 'emails');
    const version = run.versions.next();
    await move(run, await inState(run, 'REMOVING'), 'REMOVED', version);
    await run.core.erasures.announce();
  },
};

export default erase;
