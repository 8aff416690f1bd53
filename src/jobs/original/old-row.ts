import { firstDistinct, tidy } from '../../analysis/tidy.ts';
import type { OriginalRow } from '../../datasources/cassandra/original-cluster.ts';
import { readDate } from '../../datasources/files/dates.ts';
import { quote, Refusal } from '../../model/errors.ts';

const MAX_TEXT = 2000;
const MAX_MEMBERS = 200;
const MAX_INT = 2 ** 31 - 1;
// No name is older. An earlier time is a zero.
const EARLIEST_MS = Date.UTC(1985, 0);
const FAILURE_MARKER =
  /^(?:unknown|n\/a|none|null|undefined|error|failed|fetch_error|unreachable|in-progress)$/i;

export const FAILURE = 'a failure marker';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** Text that is not JSON stays text. */
export function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function isBlank(value: unknown): boolean {
  if (typeof value === 'string') return /^(?:\[\]|\{\})?$/.test(value.trim());
  return value === null || ((Array.isArray(value) || isObject(value)) && Object.keys(value).length === 0);
}

/** Reads a row's cells whatever their type. Each reader gives null, or nothing, for what is not known. */
export class OldRow {
  /** Values that could not be taken, each with its cause. */
  readonly problems: string[] = [];
  readonly #row: OriginalRow;
  readonly #now: number;
  readonly #read = new Set<string>();
  readonly #left = new Map<string, string>();

  constructor(row: OriginalRow, now: number) {
    this.#row = row;
    this.#now = now;
  }

  /** The key, for reports. */
  get label(): string {
    const { table, cells } = this.#row;
    const shown = (cell: unknown): string => (cell instanceof Date ? cell.toJSON() : String(cell));
    return table.keyNames.map((name) => `${name}=${quote(shown(cells[name]))}`).join(' ');
  }

  /** The columns whose values were passed over on purpose, each with the reason. */
  get leftOut(): [column: string, reason: string][] {
    const { table, cells } = this.#row;
    const unread = Object.keys(cells).filter(
      (name) => !this.#read.has(name) && !table.keyNames.includes(name) && !isBlank(cells[name]),
    );
    return [...new Map([...unread.map((name) => [name, 'not imported'] as const), ...this.#left])];
  }

  leave(column: string, reason: string): null {
    this.#left.set(column, reason);
    return null;
  }

  refuse(column: string, wanted: string): null {
    const cell = this.#row.cells[column];
    const shown = typeof cell === 'string' ? cell : JSON.stringify(cell);
    this.problems.push(`${column}: ${quote(shown)} is not ${wanted}.`);
    return null;
  }

  cell(column: string): unknown {
    this.#read.add(column);
    const cell = this.#row.cells[column] ?? null;
    return isBlank(cell) ? null : cell;
  }

  /** As it stands, such as a key or a user's own words. */
  raw(column: string): string {
    const cell = this.cell(column);
    return typeof cell === 'string' || typeof cell === 'number' ? String(cell) : '';
  }

  /** What a worker found, on one line. */
  text(column: string): string | null {
    const cell = this.#found(column);
    if (cell === null) return null;
    return typeof cell === 'object' ? this.refuse(column, 'text') : tidy(this.raw(column), MAX_TEXT);
  }

  flag(column: string): boolean | null {
    const cell = this.#found(column);
    if (cell === null || typeof cell === 'boolean') return cell;
    const word = this.raw(column).trim().toLowerCase();
    if (['true', '1'].includes(word)) return true;
    return ['false', '0'].includes(word) ? false : this.refuse(column, 'true or false');
  }

  number(column: string, min = 0, max = MAX_INT): number | null {
    if (this.#found(column) === null) return null;
    const value = Number(this.raw(column) || NaN);
    return value >= min && value <= max ? value : this.refuse(column, `a number from ${min} to ${max}`);
  }

  int(column: string): number | null {
    const value = this.number(column);
    return value === null ? null : Math.round(value);
  }

  /** A timestamp, epoch milliseconds or text. */
  date(column: string): Date | null {
    const cell = this.#found(column);
    if (cell === null) return null;
    let time: number;
    try {
      // Epoch seconds have ten digits, which `readDate` knows.
      const isInstant = cell instanceof Date || (typeof cell === 'number' && String(cell).length !== 10);
      const text = this.raw(column);
      // Go's zero time.
      time = isInstant ? Number(cell) : text.startsWith('0001-') ? 0 : readDate(text).getTime();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return this.refuse(column, 'a date');
    }
    if (time < EARLIEST_MS) return this.leave(column, FAILURE);
    return time <= this.#now ? new Date(time) : this.refuse(column, 'a date in the past');
  }

  /** A collection, or the JSON in a text column. Other text stays text. */
  json(column: string): unknown {
    const cell = this.#found(column);
    // A list that was given one JSON text.
    const only: unknown = Array.isArray(cell) && cell.length === 1 ? cell[0] : null;
    const text = typeof only === 'string' && /^\s*[[{]/.test(only) ? only : cell;
    if (typeof text !== 'string' || !/^\s*[[{]/.test(text)) return cell;
    const value = parsed(text);
    return value === text ? this.refuse(column, 'JSON') : value;
  }

  /** A list or set, a JSON array, or text joined by `separator`. */
  list(column: string, separator: string | null = ',', max = MAX_MEMBERS): string[] {
    const value = this.json(column);
    if (value === null) return [];
    const members = typeof value === 'string' ? (separator ? value.split(separator) : [value]) : value;
    if (!Array.isArray(members) || members.some((member) => typeof member !== 'string'))
      return this.refuse(column, 'a list of texts') ?? [];
    const texts = firstDistinct(
      (members as string[]).map((member) => tidy(member, MAX_TEXT)),
      Infinity,
    );
    if (texts.length > max) this.leave(column, `members after the first ${max}`);
    return texts.slice(0, max);
  }

  /** A map or a JSON object. */
  object(column: string): Record<string, unknown> {
    const value = this.json(column);
    return (value === null || isObject(value) ? value : this.refuse(column, 'a map')) ?? {};
  }

  /** When the last of these cells was written, or else the last of any. */
  writtenAt(...columns: string[]): Date {
    const { writtenAt } = this.#row;
    const own = columns.flatMap((column) => writtenAt[column] ?? []);
    const time = Math.max(EARLIEST_MS, ...(own.length > 0 ? own : Object.values(writtenAt)));
    return new Date(Math.min(time, this.#now));
  }

  /** Null for a row that is only a key. */
  get firstWrittenAt(): Date | null {
    const times = Object.values(this.#row.writtenAt).filter((time) => time >= EARLIEST_MS);
    return times.length > 0 ? new Date(Math.min(...times)) : null;
  }

  #found(column: string): unknown {
    const cell = this.cell(column);
    return typeof cell === 'string' && FAILURE_MARKER.test(cell.trim()) ? this.leave(column, FAILURE) : cell;
  }
}
