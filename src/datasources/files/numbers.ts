import { quote, Refusal } from '../../model/errors.ts';

export const DECIMAL_MARKS = ['point', 'comma'] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

const form = (decimal: string, group: string): RegExp =>
  new RegExp(
    `^[+-]?(?:0|[1-9]\\d*|[1-9]\\d{0,2}([${group} '’])(?:\\d{2,3}\\1)*\\d{3}|(?=${decimal}\\d))(?:${decimal}\\d+)?(?:e[+-]?\\d+)?$`,
    'i',
  );
const FORMS = { point: form('\\.', ','), comma: form(',', '.') };
const MAX_LENGTH = 50;

function readAs(text: string, mark: DecimalMark): number | null {
  if (!FORMS[mark].test(text)) return null;
  const digits = text.replace(mark === 'point' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.');
  const number = Number(digits);
  // An id with more digits than a double holds is not a quantity.
  return Number.isFinite(number) && (Number.isSafeInteger(number) || /[.e]/i.test(digits)) ? number : null;
}

/**
 * Null when the text is no number, as a postal code with a leading zero is not. Without a `mark`, throws a Refusal
 * for one such as 1,234 that reads two ways.
 */
export function readNumber(written: string, mark?: DecimalMark): number | null {
  if (written.length > MAX_LENGTH) return null;
  const text = written
    .trim()
    .replace(/[＋-９]/g, (wide) => wide.normalize('NFKC'))
    .replace('−', '-')
    .replace(/\s/g, ' ');
  // Dots that part an IP address do not part thousands.
  if (/^(?:\d{1,3}\.){3}\d{1,3}$/.test(text) && mark !== 'comma') return null;
  if (mark) return readAs(text, mark);
  const [point, comma] = [readAs(text, 'point'), readAs(text, 'comma')];
  if (point === null || comma === null || point === comma) return point ?? comma;
  throw new Refusal(
    'INVALID',
    `${quote(written)} may be ${point} or ${comma}. Give --decimal point or comma.`,
  );
}
