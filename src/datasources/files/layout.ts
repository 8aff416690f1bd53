export const MAX_RECORD_LENGTH = 4 * 2 ** 20;

/** What an importer looks for in a file. */
export interface Layout<Field extends string> {
  /** Each field's header names. Case, spaces and punctuation do not count. Of several present, the earliest here wins. */
  fields: Record<Field, readonly string[]>;
  /** The header is the first row that names all of these. */
  required: readonly Field[];
  /** Allows a table with no header: its columns, and what tells its first record from a title row. */
  withoutHeader?: { fields: readonly Field[]; isRecord(cells: string[]): boolean };
}

export interface FileRecord<Field extends string> {
  /** Where it starts, from 1. */
  line: number;
  problem: null;
  /** What parts the cells; null for JSON, whose values need not be text. */
  delimiter: string | null;
  /** Text is trimmed, and blank values are left out. */
  fields: Partial<Record<Field, unknown>>;
  /** The other values, under their names as written. */
  others: [name: string, value: unknown][];
}

/** A record that could not be read. Those after it still are. */
export interface Reject {
  line: number;
  problem: string;
}

export type Entry<Field extends string> = FileRecord<Field> | Reject;

function plainName(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
}

/** The field that each name stands for, if any. */
export function fieldsNamed<Field extends string>(
  { fields }: Layout<Field>,
  names: string[],
): (Field | undefined)[] {
  const plain = names.map(plainName);
  const found = names.map((): Field | undefined => undefined);
  for (const field of Object.keys(fields) as Field[]) {
    const index = fields[field].map((name) => plain.indexOf(plainName(name))).find((at) => at >= 0);
    if (index !== undefined) found[index] = field;
  }
  return found;
}
