/** A set of rows: bit n stands for rowid n. The sets of one query all have one length. */
export type Bits = Uint16Array;

const ONES = new Uint8Array(2 ** 16);
for (let word = 1; word < ONES.length; word++) ONES[word] = (ONES[word >> 1] as number) + (word & 1);

export function onesIn(word: number): number {
  return ONES[word] as number;
}

export function has(bits: Bits, row: number): boolean {
  return ((bits[row >> 4] as number) & (1 << (row & 15))) !== 0;
}

export function add(bits: Bits, row: number): void {
  (bits[row >> 4] as number) |= 1 << (row & 15);
}

export function remove(bits: Bits, row: number): void {
  (bits[row >> 4] as number) &= ~(1 << (row & 15));
}

export function both(a: Bits, b: Bits): Bits {
  const result = a.slice();
  for (let at = 0; at < a.length; at++) (result[at] as number) &= b[at] as number;
  return result;
}

export function either(a: Bits, b: Bits): Bits {
  const result = a.slice();
  for (let at = 0; at < a.length; at++) (result[at] as number) |= b[at] as number;
  return result;
}

export function without(a: Bits, b: Bits): Bits {
  const result = a.slice();
  for (let at = 0; at < a.length; at++) (result[at] as number) &= ~(b[at] as number);
  return result;
}

export function sizeOf(bits: Bits): number {
  let size = 0;
  for (let at = 0; at < bits.length; at++) size += onesIn(bits[at] as number);
  return size;
}

export function rowsIn(bits: Bits): Uint32Array {
  const rows = new Uint32Array(sizeOf(bits));
  for (let at = 0, found = 0; at < bits.length; at++) {
    for (let word = bits[at] as number; word !== 0; word &= word - 1)
      rows[found++] = at * 16 + 31 - Math.clz32(word & -word);
  }
  return rows;
}

/** Those of the rows whose value lies from `least` to `greatest`. NaN, for no value, never does. */
export function between(rows: Bits, values: Float64Array, least: number, greatest: number): Bits {
  const result = new Uint16Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    if (rows[at] === 0) continue;
    let word = 0;
    for (let bit = 0; bit < 16; bit++) {
      const value = values[at * 16 + bit] as number;
      word |= (Number(value >= least) & Number(value <= greatest)) << bit;
    }
    result[at] = word & (rows[at] as number);
  }
  return result;
}
