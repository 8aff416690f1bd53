import { messageOf, Refusal } from '../../model/errors.ts';
import { type Entry, fieldsNamed, type FileRecord, type Layout, MAX_RECORD_LENGTH } from './layout.ts';

/** The text of one record, and the line that it starts on. */
type Found = (text: string, line: number) => void;

interface Splitter {
  write(piece: string): void;
  end(): void;
}

// A JSON string holds no line break, so the start of a line is never within one.
const NOTES = /(^|\n)[ \t]*(?:#|\/\/|```)[^\n]*/g;
const MAYBE_NOTE = /^[ \t]*(?:[#/`]|$)/;

/** Empties the lines that are comments or code fences. */
export function withoutNotes(text: string): string {
  return text.replace(NOTES, '$1');
}

async function* skippingNotes(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  // `begun` stands for the part of a line that has been passed on already.
  let [begun, held] = ['', ''];
  for await (const piece of pieces) {
    const text = begun + held + piece;
    const last = text.slice(text.lastIndexOf('\n') + 1);
    const waits = MAYBE_NOTE.test(last) && last.length <= MAX_RECORD_LENGTH;
    held = waits ? last : '';
    yield withoutNotes(text.slice(0, text.length - held.length)).slice(begun.length);
    begun = waits ? '' : '.';
  }
  yield withoutNotes(held);
}

function refuseIfLong(held: string, line: number): void {
  if (held.length > MAX_RECORD_LENGTH)
    throw new Refusal('INVALID', `The record at line ${line} is over ${MAX_RECORD_LENGTH / 2 ** 20} MB.`);
}

/** JSON Lines. A bad line spoils only itself. */
function byLines(found: Found): Splitter {
  let [held, line] = ['', 1];
  return {
    write(piece) {
      const lines = piece.split('\n');
      lines[0] = held + lines[0];
      held = lines.pop() ?? '';
      for (const text of lines) found(text.trim().replace(/,$/, ''), line++);
      refuseIfLong(held, line);
    },
    end: () => found(held.trim(), line),
  };
}

/** The members of an array, or objects that each span lines. It only finds their ends: JSON.parse reads them. */
function byBrackets(found: Found): Splitter {
  let [held, line, startLine, depth] = ['', 1, 1, 0];
  let [isInArray, isInString, isEscaped] = [false, false, false];
  return {
    write(piece) {
      let from = 0;
      const finish = (end: number, next: number): void => {
        found((held + piece.slice(from, end)).trim(), startLine);
        [held, from] = ['', next];
      };
      for (let index = 0; index < piece.length; index++) {
        const mark = piece[index];
        if (mark === '\n') line++;
        if (isInString) {
          isInString = isEscaped || mark !== '"';
          isEscaped = !isEscaped && mark === '\\';
        } else if (depth > 0) {
          if (mark === '"') isInString = true;
          else if (mark === '{' || mark === '[') depth++;
          else if ((mark === '}' || mark === ']') && --depth === 0) finish(index + 1, index + 1);
        } else if (mark === ',' || mark === ']' || (mark === '[' && !isInArray)) {
          finish(index, index + 1);
          if (mark !== ',') isInArray = mark === '[';
        } else if (mark?.trim()) {
          startLine = line;
          isInString = mark === '"';
          depth = Number(mark === '{' || mark === '[');
        }
      }
      held += piece.slice(from);
      refuseIfLong(held, startLine);
    },
    end() {
      if (isInArray || isInString || depth > 0)
        throw new Refusal('INVALID', `The JSON breaks off in or after the record at line ${startLine}.`);
      found(held.trim(), startLine);
    },
  };
}

/** An id too long for a double, or a number too large for one, keeps its digits as text. */
function keepDigits(_: string, value: unknown, context?: { source?: string }): unknown {
  const isInexact =
    typeof value === 'number' &&
    (!Number.isFinite(value) || (!Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '')));
  return isInexact ? context?.source : value;
}

export async function* readJson<Field extends string>(
  pieces: AsyncIterable<string>,
  layout: Layout<Field>,
  isOnePerLine: boolean,
): AsyncGenerator<Entry<Field>[]> {
  // Most records have the names of the one before.
  let last = { names: [] as string[], fields: [] as (Field | undefined)[] };
  const entryOf = (text: string, line: number): Entry<Field> => {
    let object: unknown;
    try {
      object = JSON.parse(text, /\d{16}|\d[eE]\+?\d{3}/.test(text) ? keepDigits : undefined);
    } catch (error) {
      // The parser's position is within the record, and would be taken for one in the file.
      const why = messageOf(error)
        .replace(/ in JSON at position.*| is not valid JSON$/, '')
        .replace(/\s+/g, ' ');
      return { line, problem: `It is not valid JSON: ${why}.` };
    }
    if (typeof object !== 'object' || object === null || Array.isArray(object))
      return { line, problem: 'It is not a JSON object.' };
    const names = Object.keys(object);
    if (names.length !== last.names.length || names.some((name, index) => name !== last.names[index]))
      last = { names, fields: fieldsNamed(layout, names) };
    const record: FileRecord<Field> = { line, problem: null, delimiter: null, fields: {}, others: [] };
    Object.values(object).forEach((raw: unknown, index) => {
      const [value, field] = [typeof raw === 'string' ? raw.trim() : raw, last.fields[index]];
      if (value === null || value === '') return;
      if (field) record.fields[field] = value;
      else record.others.push([names[index] ?? '', value]);
    });
    return record;
  };

  const entries: Entry<Field>[] = [];
  const splitter = (isOnePerLine ? byLines : byBrackets)((text, line) => {
    if (text !== '') entries.push(entryOf(text, line));
  });
  for await (const piece of skippingNotes(pieces)) {
    splitter.write(piece);
    yield entries.splice(0);
  }
  splitter.end();
  yield entries;
}
