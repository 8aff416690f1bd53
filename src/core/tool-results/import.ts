import { type DateOrder, readDate } from '../../datasources/files/dates.ts';
import type { FileRecord, Layout, Reject } from '../../datasources/files/layout.ts';
import { type DecimalMark, readNumber } from '../../datasources/files/numbers.ts';
import { readRecords } from '../../datasources/files/records.ts';
import type { Source } from '../../datasources/files/text.ts';
import { quote, Refusal } from '../../model/errors.ts';
import type { ToolResultDraft } from '../../model/tool-result.ts';
import type { Upload } from './upload.ts';

const FIELDS = {
  url: ['url', 'page url', 'address', 'page'],
  tool: ['tool', 'tool name'],
  date: ['scanned at', 'scan date', 'date', 'timestamp'],
  data: ['data'],
};
type Field = keyof typeof FIELDS;
const LAYOUT: Layout<Field> = { fields: FIELDS, required: ['url'] };
const BATCH_SIZE = 500;

export interface ImportOptions {
  /** These two are for records that have none. */
  tool?: string;
  date?: string;
  dates?: DateOrder;
  decimal?: DecimalMark;
}

export interface ImportStep {
  added: number;
  replaced: number;
  rejects: Reject[];
}

function textIn(value: unknown, name: string, remedy = ''): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  throw new Refusal(
    'INVALID',
    value === undefined ? `It has no ${name}.${remedy}` : `Its ${name} is not text.`,
  );
}

/** `data` holds an object of values, in a table as JSON. Anything else there is one value of that name. */
function valuesIn(data: unknown): [string, unknown][] {
  let parsed = data;
  try {
    if (typeof data === 'string' && data.startsWith('{')) parsed = JSON.parse(data);
  } catch {
    throw new Refusal('INVALID', 'Its data starts as a JSON object, but is not valid JSON.');
  }
  if (typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)) return Object.entries(parsed);
  return data === undefined ? [] : [['data', data]];
}

function draftOf({ fields, others, delimiter }: FileRecord<Field>, options: ImportOptions): ToolResultDraft {
  const url = textIn(fields.url, 'url');
  const values = [...others, ...valuesIn(fields.data)];
  const data = Object.fromEntries(values);
  if (Object.keys(data).length < values.length) {
    const names = values.map(([name]) => name).sort();
    const twice = names.find((name, index) => name === names[index + 1]) ?? '';
    throw new Refusal('INVALID', `Two values are named ${quote(twice)}.`);
  }
  const numbers = (delimiter === null ? [] : others).flatMap(([name, cell]): [string, number][] => {
    // Where commas part the cells, a point alone is a decimal point.
    const isPlain = delimiter === ',' && !String(cell).includes(',');
    const number = readNumber(String(cell), options.decimal ?? (isPlain ? 'point' : undefined));
    return number === null ? [] : [[name, number]];
  });
  const date = fields.date ?? options.date;
  return {
    url,
    tool: textIn(fields.tool ?? options.tool, 'tool', ' Add a tool column, or give --tool.'),
    scannedAt: date === undefined ? null : readDate(textIn(date, 'date'), options.dates),
    data,
    numbers: Object.fromEntries(numbers),
  };
}

/** Stores a file's good records, and reports on each batch once it is stored. */
export async function* importToolResults(
  upload: Upload,
  source: Source,
  options: ImportOptions,
): AsyncGenerator<ImportStep> {
  if (options.date !== undefined) readDate(options.date, options.dates);
  for await (const entries of readRecords(source, LAYOUT)) {
    while (entries.length > 0) {
      const step: ImportStep = { added: 0, replaced: 0, rejects: [] };
      const drafts = entries.splice(0, BATCH_SIZE).flatMap((entry) => {
        try {
          if (entry.problem === null) return { ...draftOf(entry, options), line: entry.line };
          step.rejects.push(entry);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          step.rejects.push({ line: entry.line, problem: error.message });
        }
        return [];
      });
      for (const [index, answer] of (await upload.add(drafts)).entries()) {
        if (answer instanceof Refusal)
          step.rejects.push({ line: drafts[index]?.line ?? 0, problem: answer.message });
        else step[answer.isReplacement ? 'replaced' : 'added']++;
      }
      step.rejects.sort((a, b) => a.line - b.line);
      yield step;
    }
  }
}
