import { DAY_MS } from '../../model/clock.ts';
import { parseDomainName } from '../../model/domain-name.ts';
import { quote, Refusal } from '../../model/errors.ts';
import {
  TOOL_RESULT_LIMITS as LIMITS,
  type ToolResult,
  type ToolResultDraft,
} from '../../model/tool-result.ts';
import { cleanLabel } from '../input.ts';

const EARLIEST = Date.UTC(2000, 0, 1);

/** Takes a bare name too, as its https home page. */
export function cleanUrl(written: string, field: string[]): { url: string; domain: string } {
  const text = written.trim();
  const url = URL.parse(/^[a-z][a-z\d+-]*:(?!\d)/i.test(text) ? text : `https://${text}`);
  if (url === null || !/^https?:$/.test(url.protocol))
    throw new Refusal('INVALID', `${quote(written)} is not an http or https URL.`, field);
  if (url.username || url.password)
    throw new Refusal('INVALID', 'The URL holds a user name or password, or is an email address.', field);
  if (url.href.length > LIMITS.urlLength)
    throw new Refusal('LIMIT_EXCEEDED', `The URL is longer than ${LIMITS.urlLength} characters.`, field);
  return { url: url.href, domain: parseDomainName(url.hostname, field).name };
}

function textOf(name: string, value: unknown, field: string[]): string {
  let text: string;
  try {
    text = typeof value === 'string' ? value : JSON.stringify(value);
  } catch {
    throw new Refusal('LIMIT_EXCEEDED', `${quote(name)} is nested too deeply.`, field);
  }
  if (text.includes('\0') || !text.isWellFormed())
    throw new Refusal('INVALID', `${quote(name)} holds a NUL character or broken Unicode.`, field);
  return text;
}

function cleanData(draft: ToolResultDraft, field: string[]): Pick<ToolResult, 'data' | 'numbers'> {
  const given = Object.entries(draft.data).filter(([, value]) => value !== null && value !== undefined);
  if (given.length === 0) throw new Refusal('INVALID', 'The result holds no values.', field);
  if (given.length > LIMITS.values)
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `The result has ${given.length} values, over ${LIMITS.values}.`,
      field,
    );
  const [data, numbers] = [new Map<string, string>(), new Map<string, number>()];
  for (const [written, value] of given) {
    let name: string;
    try {
      name = cleanLabel(written.replace(/\s+/g, ' '), [`The name ${quote(written)}`]);
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(error.code, error.message, field) : error;
    }
    // The Cassandra driver would drop it.
    if (name === '__proto__') throw new Refusal('INVALID', 'A value cannot be named __proto__.', field);
    if (data.has(name)) throw new Refusal('INVALID', `Two values are named ${quote(name)}.`, field);
    data.set(name, textOf(name, value, field));
    const number = typeof value === 'number' ? value : draft.numbers?.[written];
    if (typeof number !== 'number') continue;
    if (!Number.isFinite(number))
      throw new Refusal('INVALID', `${quote(name)} is too large a number.`, field);
    numbers.set(name, number);
  }
  return { data: Object.fromEntries(data), numbers: Object.fromEntries(numbers) };
}

export function bytesOf({ data }: Pick<ToolResult, 'data'>): number {
  return Object.entries(data).reduce((sum, [name, text]) => sum + Buffer.byteLength(name + text), 0);
}

/** Throws a Refusal whose field is under `path`. */
export function cleanResult(draft: ToolResultDraft, now: number, path: string[]): ToolResult {
  const scannedAt = draft.scannedAt ?? new Date(now);
  if (!(scannedAt.getTime() >= EARLIEST && scannedAt.getTime() <= now + DAY_MS))
    throw new Refusal('INVALID', 'The date must be from the year 2000 to tomorrow.', [...path, 'scannedAt']);
  const result = {
    ...cleanUrl(draft.url, [...path, 'url']),
    tool: cleanLabel(draft.tool, [...path, 'tool']),
    scannedAt,
    ...cleanData(draft, [...path, 'data']),
  };
  const bytes = bytesOf(result);
  if (bytes > LIMITS.bytes)
    throw new Refusal('LIMIT_EXCEEDED', `The data is ${bytes} bytes, over ${LIMITS.bytes}.`, [
      ...path,
      'data',
    ]);
  return result;
}
