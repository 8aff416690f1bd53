// How the index stores a block of rows: as 16-bit words that begin with the block's number and a count of rows.
import { add, type Bits, has, onesIn, rowsIn } from './bits.ts';

export const BLOCK_ROWS = 4096;
export const BLOCK_WORDS = BLOCK_ROWS / 16;

function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

function aligned(bytes: Uint8Array): [ArrayBufferLike, number] {
  return bytes.byteOffset % 8 === 0 ? [bytes.buffer, bytes.byteOffset] : [new Uint8Array(bytes).buffer, 0];
}

function wordsOf(bytes: Uint8Array): Uint16Array {
  return new Uint16Array(...aligned(bytes), bytes.length / 2);
}

/** A few rows are listed, and many are a bitmap. Null for none. */
export function encodeRows(block: number, bits: Bits): Uint8Array | null {
  const rows = rowsIn(bits);
  if (rows.length === 0) return null;
  const body = rows.length < BLOCK_WORDS ? rows : bits;
  const words = new Uint16Array(2 + body.length);
  words.set([block, rows.length]);
  words.set(body, 2);
  return bytesOf(words);
}

/** Adds the rows of one or more encoded blocks, end to end, to a set that begins at `firstBlock`. */
export function addRows(bits: Bits, encoded: Uint8Array, firstBlock = 0): void {
  const words = wordsOf(encoded);
  for (let at = 0; at < words.length;) {
    const block = (words[at++] as number) - firstBlock;
    const count = words[at++] as number;
    if (count < BLOCK_WORDS)
      for (let left = count; left > 0; left--) add(bits, block * BLOCK_ROWS + (words[at++] as number));
    else
      for (let word = 0; word < BLOCK_WORDS; word++)
        (bits[block * BLOCK_WORDS + word] as number) |= words[at++] as number;
  }
}

/** How many rows of these encoded blocks are in the set. */
export function countRows(bits: Bits, encoded: Uint8Array): number {
  const words = wordsOf(encoded);
  let found = 0;
  for (let at = 0; at < words.length;) {
    const block = words[at++] as number;
    const count = words[at++] as number;
    if (count < BLOCK_WORDS)
      for (let left = count; left > 0; left--)
        found += Number(has(bits, block * BLOCK_ROWS + (words[at++] as number)));
    else
      for (let word = 0; word < BLOCK_WORDS; word++)
        found += onesIn((bits[block * BLOCK_WORDS + word] as number) & (words[at++] as number));
  }
  return found;
}

/** The values of a block's rows that have one, and then those rows. */
export function encodeNumbers(values: Float64Array): Uint8Array {
  const rows: number[] = [];
  for (let row = 0; row < BLOCK_ROWS; row++) if (!Number.isNaN(values[row])) rows.push(row);
  const buffer = new ArrayBuffer(rows.length * 10);
  new Float64Array(buffer, 0, rows.length).set(rows.map((row) => values[row] as number));
  new Uint16Array(buffer, rows.length * 8).set(rows);
  return new Uint8Array(buffer);
}

export function setNumbers(values: Float64Array, encoded: Uint8Array, firstRow = 0): void {
  const count = encoded.length / 10;
  const [buffer, start] = aligned(encoded);
  const stored = new Float64Array(buffer, start, count);
  if (count === BLOCK_ROWS) return values.set(stored, firstRow);
  const rows = new Uint16Array(buffer, start + count * 8, count);
  for (let at = 0; at < count; at++) values[firstRow + (rows[at] as number)] = stored[at] as number;
}
