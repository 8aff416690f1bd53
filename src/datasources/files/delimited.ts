import { CsvError, type Options, parse as createParser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { quote, Refusal } from '../../model/errors.ts';
import { type Entry, fieldsNamed, type FileRecord, type Layout, MAX_RECORD_LENGTH } from './layout.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_ROWS = 100;
const LENIENT: Options = {
  relax_quotes: true,
  relax_column_count: true,
  record_delimiter: '\n',
  ltrim: true,
};

export interface Header<Field> {
  delimiter: string;
  /** The lines before it. */
  linesAbove: number;
  /** Null when the table has no header. */
  names: string[] | null;
  fields: readonly (Field | undefined)[];
}

type Reading<Field> = Header<Field> & { names: string[] };

/** A title row such as `URL:,example.com` names a field too, but the header below it is wider, and names more. */
function outranks<Field>(later: Reading<Field>, earlier: Reading<Field>): boolean {
  const hasMore = (part: 'names' | 'fields'): boolean =>
    later[part].filter(Boolean).length > earlier[part].filter(Boolean).length;
  return hasMore('names') && hasMore('fields');
}

function firstRow(text: string, delimiter: string): string[] {
  try {
    return (parse(text, { ...LENIENT, delimiter, to: 1 })[0] ?? []).map((cell) => cell.trim());
  } catch {
    return [];
  }
}

/** Finds the header below any title rows. The delimiter is the one that makes the most sense of it. */
export function findHeader<Field extends string>(start: string, layout: Layout<Field>): Header<Field> {
  const lines = start.split('\n', 2 * MAX_TITLE_ROWS);
  const declared = /^"?sep=(.)/i.exec(start)?.[1];
  const readingsAt = (linesAbove: number): Reading<Field>[] =>
    (declared ? [declared] : DELIMITERS)
      .map((delimiter) => {
        // A name may be wrapped over a few lines.
        const names = firstRow(lines.slice(linesAbove, linesAbove + 20).join('\n'), delimiter);
        return { delimiter, linesAbove, names, fields: fieldsNamed(layout, names) };
      })
      .sort((a, b) => b.names.length - a.names.length);

  const top = declared ? 1 : 0;
  let header: Reading<Field> | undefined;
  for (let index = top; index <= MAX_TITLE_ROWS && index < lines.length; index++) {
    const readings = readingsAt(index);
    const reading = readings.find(({ fields }) => layout.required.every((field) => fields.includes(field)));
    if (reading && (!header || outranks(reading, header))) header = reading;
    else if (layout.withoutHeader?.isRecord(readings[0]?.names ?? [])) break;
  }
  if (header) return header;

  const first = lines.findIndex((line, index) => index >= top && line.trim() !== '');
  if (layout.withoutHeader) {
    const delimiter = readingsAt(first)[0]?.delimiter ?? ',';
    return { delimiter, linesAbove: top, names: null, fields: layout.withoutHeader.fields };
  }
  const wanted = layout.required.map((field) => layout.fields[field].join(' or ')).join('; and ');
  throw new Refusal(
    'INVALID',
    `The file has no header row with a column named ${wanted}. It starts ${quote(lines[first] ?? '')}.`,
  );
}

function entryOf<Field extends string>(
  row: string[],
  line: number,
  header: Header<Field>,
): Entry<Field> | null {
  const { names, delimiter } = header;
  const record: FileRecord<Field> = { line, problem: null, delimiter, fields: {}, others: [] };
  let [isEmpty, isHeader] = [true, names !== null];
  for (let index = 0; index < row.length; index++) {
    const cell = row[index]?.trim() ?? '';
    isHeader &&= cell === (names?.[index] ?? '');
    if (cell === '') continue;
    isEmpty = false;
    if (names && index >= names.length) {
      const remedy = `Put quotes around a value that holds ${quote(delimiter)}.`;
      return { line, problem: `The row has ${row.length} cells, and the header ${names.length}. ${remedy}` };
    }
    const field = header.fields[index];
    if (field) record.fields[field] = cell;
    else record.others.push([names?.[index] || `column ${index + 1}`, cell]);
  }
  // Files that were joined repeat their header.
  return isEmpty || isHeader ? null : record;
}

async function* below(pieces: AsyncIterable<string>, lines: number): AsyncGenerator<string> {
  for await (const piece of pieces) {
    let from = 0;
    for (let end; lines > 0 && (end = piece.indexOf('\n', from)) >= 0; lines--) from = end + 1;
    if (lines === 0) yield piece.slice(from);
  }
}

export async function* readDelimited<Field extends string>(
  pieces: AsyncIterable<string>,
  header: Header<Field>,
): AsyncGenerator<Entry<Field>[]> {
  const entries: Entry<Field>[] = [];
  let line = header.linesAbove + 1;
  const parser = createParser({
    ...LENIENT,
    delimiter: header.delimiter,
    max_record_size: MAX_RECORD_LENGTH,
  });
  // Taken as they are made, since a stream that fails drops the rows that it holds.
  parser.push = (row: string[] | null): boolean => {
    const entry = row && entryOf(row, line++, header);
    if (entry) entries.push(entry);
    for (const cell of row ?? []) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    return true;
  };
  // The callbacks below get each error.
  parser.on('error', () => undefined);
  async function* step(run: (done: (error?: unknown) => void) => void): AsyncGenerator<Entry<Field>[]> {
    const error = await new Promise(run);
    yield entries.splice(0);
    if (!error) return;
    const isLong = error instanceof CsvError && error.code === 'CSV_MAX_RECORD_SIZE';
    const fault = isLong ? `is over ${MAX_RECORD_LENGTH / 2 ** 20} MB, or opens` : 'opens';
    throw new Refusal('INVALID', `The row at line ${line} ${fault} a quote that is never closed.`);
  }
  for await (const piece of below(pieces, header.linesAbove))
    yield* step((done) => parser.write(piece, done));
  yield* step((done) => parser.end(done));
}
