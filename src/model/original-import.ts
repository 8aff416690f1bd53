import type { CassandraSettings } from './settings.ts';

export interface TableReport {
  /** Rows stored, or in a dry run, rows that can be. */
  taken: number;
  /** Rows that held only a failure. */
  skipped: number;
  rejected: number;
  /** Values of taken rows that could not be read or stored. */
  badValues: number;
  /** Sections and listings that gave way to ours. */
  keptOurs: number;
  /** By `column: reason`, how many values were passed over on purpose. */
  leftOut: Record<string, number>;
}

export interface OriginalReport {
  isFinished: boolean;
  isResumed: boolean;
  tables: Record<string, TableReport>;
  /** Tables of the original's keyspaces that have no place here. */
  otherTables: string[];
}

export interface OriginalImport {
  source: CassandraSettings;
  pageRows: number;
  /** Begin anew, although an earlier import of this source is unfinished. */
  restart: boolean;
  /** Ends the import after the page that is under way. */
  stop: AbortSignal;
  /** After each page, with a line for each rejected row and bad value. */
  onPage(table: string, report: TableReport, problems: string[]): void;
}
