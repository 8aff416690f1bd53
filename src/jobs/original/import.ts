import { hash } from 'node:crypto';
import pLimit from 'p-limit';
import { OriginalCluster } from '../../datasources/cassandra/original-cluster.ts';
import { getRow, updateRow } from '../../datasources/store/rows.ts';
import { originalImports } from '../../datasources/tables/intake.ts';
import { Refusal, SetupError } from '../../model/errors.ts';
import type { OriginalImport, OriginalReport, TableReport } from '../../model/original-import.ts';
import type { Reader } from './cargo.ts';
import type { Destination } from './destination.ts';
import { OldRow } from './old-row.ts';
import { READERS } from './readers.ts';
import { type Entry, storePage } from './store-page.ts';

/** Saved after each page. A table's cursor is null once it is done. */
interface Progress {
  cursors: Record<string, string | null>;
  tables: OriginalReport['tables'];
}

const LOOK_UPS_AT_ONCE = 20;

async function readRow(reader: Reader, row: OldRow, source: OriginalCluster): Promise<Entry> {
  try {
    return { row, cargo: await reader(row, source), rejection: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { row, cargo: null, rejection: error.message };
  }
}

/** Counts a page's rows, and gives a line for each problem. */
function tally(report: TableReport, table: string, entries: Entry[]): string[] {
  return entries.flatMap(({ row, cargo, rejection }) => {
    if (rejection !== null) {
      report.rejected++;
      return `${table} ${row.label}: rejected. ${rejection}`;
    }
    const problems = [...new Set(row.problems)];
    report[cargo ? 'taken' : 'skipped']++;
    report.badValues += problems.length;
    for (const name of cargo ? row.leftOut.map((pair) => pair.join(': ')) : [])
      report.leftOut[name] = (report.leftOut[name] ?? 0) + 1;
    return problems.map((problem) => `${table} ${row.label}: ${problem}`);
  });
}

async function walk(
  source: OriginalCluster,
  into: Destination | null,
  options: OriginalImport,
): Promise<OriginalReport> {
  const { hosts, keyspacePrefix } = options.source;
  const key = { source: hash('sha256', JSON.stringify([hosts.toSorted(), keyspacePrefix])) };
  const save = async (progress: Progress | null): Promise<unknown> =>
    into &&
    updateRow(into.store, originalImports, key, () => ({ progress: progress && JSON.stringify(progress) }));
  const saved = into && !options.restart ? (await getRow(into.store, originalImports, key))?.progress : null;
  const progress = saved ? (JSON.parse(saved) as Progress) : { cursors: {}, tables: {} };
  const { cursors, tables }: Progress = progress;
  const otherTables = [...source.tables.keys()].filter((name) => !(name in READERS));
  const report = { isResumed: Boolean(saved), tables, otherTables };

  for (const [name, reader] of Object.entries(READERS)) {
    const table = source.tables.get(name);
    while (table && cursors[name] !== null) {
      if (options.stop.aborted) return { isFinished: false, ...report };
      const fullness = await into?.core.discovery.whyDiskIsFull();
      if (fullness) throw new SetupError(`${fullness} Make room, and run the import again to go on.`);

      const page = await source.page(table, options.pageRows, cursors[name] ?? null);
      const entries = await pLimit(LOOK_UPS_AT_ONCE).map(page.rows, (row) =>
        readRow(reader, new OldRow(row, Date.now()), source),
      );
      const counts = (tables[name] ??= {
        taken: 0,
        skipped: 0,
        rejected: 0,
        badValues: 0,
        keptOurs: 0,
        leftOut: {},
      });
      if (into) counts.keptOurs += await storePage(into, entries);
      options.onPage(name, counts, tally(counts, name, entries));
      cursors[name] = page.cursor;
      await save(progress);
    }
  }
  await save(null);
  return { isFinished: true, ...report };
}

/** Reads an original cluster into our store. With no destination, it is a dry run. */
export async function importOriginal(
  into: Destination | null,
  options: OriginalImport,
): Promise<OriginalReport> {
  const source = await OriginalCluster.connect(options.source);
  try {
    return await walk(source, into, options);
  } finally {
    await source.close();
  }
}
