export const EXPORT_KINDS = ['DOMAINS', 'BUSINESSES', 'EMAILS'] as const;
export type ExportKind = (typeof EXPORT_KINDS)[number];

export const EXPORT_FORMATS = ['CSV', 'JSONL'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** DIGITS is text that a spreadsheet would take for a number, such as a phone number. */
export const COLUMN_TYPES = ['TEXT', 'DIGITS', 'NUMBER', 'BOOLEAN', 'TIME', 'LIST'] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** Null and undefined are both "not known". */
export type Cell = string | number | boolean | Date | readonly string[] | null | undefined;

export interface ExportColumn {
  name: string;
  /** In a CSV file's first line. */
  heading: string;
  type: ColumnType;
  isDefault: boolean;
}

export interface Column<Row> extends ExportColumn {
  of(row: Row): Cell;
}

export const EXPORT_LIMITS = {
  atOnce: 8,
  atOncePerUser: 3,
  linksPerUser: 1000,
  stalledSeconds: 120,
} as const;
