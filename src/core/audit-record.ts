import { auditFigures, auditSnapshots } from '../datasources/tables/history.ts';
import type { Figures } from '../model/metrics.ts';
import { rowWrite, type RowWrite, type StoredFile } from './finding.ts';

interface Audit {
  target: string;
  scanner: string;
  at: Date;
  facts: object;
  figures: Figures;
  files: StoredFile[];
  /** The other rows that it wrote. */
  rows: RowWrite[];
}

/** What keeps an audit in the history, in the order of writing: the snapshot, then the row that lists it. */
export function auditRecord({ target, scanner, at, facts, figures, files, rows }: Audit): RowWrite[] {
  const measured = Object.entries(figures).filter((entry): entry is [string, number] =>
    Number.isFinite(entry[1]),
  );
  const written = rows.filter(({ key }) => Object.values(key).some((value) => value instanceof Date));
  return [
    rowWrite(
      auditSnapshots,
      { target, scanner, at },
      { ...facts, written_rows: written.map(({ table, key }) => JSON.stringify([table.name, key])) },
    ),
    rowWrite(
      auditFigures,
      { target, scanner, year: at.getUTCFullYear(), at },
      { figures: Object.fromEntries(measured), files: files.map(({ name }) => name) },
    ),
  ];
}
