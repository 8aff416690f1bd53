import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import ipaddr from 'ipaddr.js';

// Room for the rest of one line and the whole of the next.
const WINDOW_BYTES = 2048;
const ROW = /^(\d+),(\d+),(\d+),(.*?)\r?$/s;
const NEWLINE = 10;

interface Range {
  first: bigint;
  last: bigint;
  number: number;
  name: string;
}

/** The first row that starts at `offset` or later; null past the last. */
function rowFrom(file: number, offset: number, window: Buffer): Range | null {
  const bytes = window.subarray(0, readSync(file, window, 0, window.length, Math.max(0, offset - 1)));
  const start = offset === 0 ? 0 : bytes.indexOf(NEWLINE) + 1;
  if (offset > 0 && start === bytes.length) return null;
  const end = bytes.indexOf(NEWLINE, start);
  const [, first, last, number, name = ''] =
    ROW.exec(bytes.toString('utf8', start, Math.max(start, end))) ?? [];
  if (!first || !last) throw new Error('is corrupt');
  const unquoted = name.startsWith('"') ? name.slice(1, -1).replaceAll('""', '"') : name;
  return { first: BigInt(first), last: BigInt(last), number: Number(number), name: unquoted };
}

/**
 * Finds an address in a sorted CSV of `first,last,AS number,name`, and gives it as an ASN database would.
 * It bisects the file where it lies, so there is nothing to load or to hold.
 */
export function searchRanges(path: string, address: string): object | null {
  const wanted = BigInt(`0x${Buffer.from(ipaddr.parse(address).toByteArray()).toString('hex')}`);
  const window = Buffer.allocUnsafe(WINDOW_BYTES);
  const file = openSync(path, 'r');
  try {
    let [low, high] = [0, fstatSync(file).size];
    if (high === 0) throw new Error('is empty');
    while (low < high) {
      const middle = (low + high) >>> 1;
      const row = rowFrom(file, middle, window);
      if (row === null || wanted < row.first) high = middle;
      else if (wanted > row.last) low = middle + 1;
      else return { autonomous_system_number: row.number, autonomous_system_organization: row.name };
    }
    return null;
  } finally {
    closeSync(file);
  }
}
