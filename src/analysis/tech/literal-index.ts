import type { Clauses } from './required-literals.ts';

interface Literal<T> {
  /** The number of the last search that met it. */
  seenIn: number;
  /** The entries whose first clause holds it. */
  leadsTo: Entry<T>[];
}

interface Entry<T> {
  item: T;
  triedIn: number;
  otherClauses: Literal<T>[][];
}

// Bytes are read faster than a string's characters. Losing a character's high byte can only add a candidate.
const chunk = Buffer.alloc(16_384);
/** Shorter texts are not worth copying into it. */
const LONG_TEXT = 256;

/** Finds, in one pass over a text (Aho-Corasick), the items whose literals it holds in any letter case. */
export class LiteralIndex<T> {
  readonly #always: T[] = [];
  /** Each byte's column. Column 0 is for those that no literal has. */
  readonly #columns = new Uint8Array(256);
  readonly #width: number;
  /**
   * A row for each state. A cell is the next state's row offset, negated if literals end there.
   * The last cell is instead the number of the last search that collected the state's literals.
   */
  readonly #next: Int32Array;
  readonly #endingAt = new Map<number, Literal<T>[]>();
  readonly #longest: number;
  #searches = 0;

  constructor(items: Iterable<readonly [T, Clauses]>) {
    const literals = new Map<string, Literal<T>>();
    const intern = (text: string): Literal<T> => {
      const literal = literals.get(text) ?? { seenIn: 0, leadsTo: [] };
      literals.set(text, literal);
      return literal;
    };
    for (const [item, clauses] of items) {
      const [first, ...otherClauses] = clauses.map((clause) => clause.map(intern));
      if (first === undefined) this.#always.push(item);
      const entry = { item, triedIn: 0, otherClauses };
      for (const literal of first ?? []) literal.leadsTo.push(entry);
    }

    const characters = [...literals.keys()].join('');
    let width = 1;
    for (const character of new Set(characters)) {
      this.#columns[character.charCodeAt(0)] = this.#columns[character.toUpperCase().charCodeAt(0)] = width++;
    }
    this.#width = width + 1;
    this.#longest = literals.keys().reduce((most, { length }) => Math.max(most, length), 0);
    this.#next = this.#trieOf(literals, characters.length + 1);
    this.#addFallbacks();
  }

  candidates(text: string): readonly T[] {
    const search = ++this.#searches;
    const met: Literal<T>[] = [];
    if (text.length < LONG_TEXT) this.#scanShort(text, met);
    else
      for (let start = 0; start < text.length; start += chunk.length - this.#longest)
        this.#scanChunk(chunk.write(text.slice(start), 'latin1'), met);
    if (met.length === 0) return this.#always;

    const found = [...this.#always];
    const isMet = (clause: Literal<T>[]): boolean => clause.some(({ seenIn }) => seenIn === search);
    for (const { leadsTo } of met) {
      for (const entry of leadsTo) {
        if (entry.triedIn !== search && entry.otherClauses.every(isMet)) found.push(entry.item);
        entry.triedIn = search;
      }
    }
    return found;
  }

  #scanShort(text: string, met: Literal<T>[]): void {
    const [next, columns] = [this.#next, this.#columns];
    for (let at = 0, row = 0; at < text.length; at++) {
      row = next[row + (columns[text.charCodeAt(at) & 0xff] as number)] as number;
      if (row < 0) row = this.#collect(-row, met);
    }
  }

  /** Each step waits on memory, so four overlapping quarters are walked side by side in little more time than one. */
  #scanChunk(length: number, met: Literal<T>[]): void {
    const [next, columns] = [this.#next, this.#columns];
    const quarter = Math.max(0, length - this.#longest) >> 2;
    let [a, b, c, d] = [0, 0, 0, 0];
    for (let at = 0; at < length - 3 * quarter; at++) {
      a = next[a + (columns[chunk[at] as number] as number)] as number;
      b = next[b + (columns[chunk[at + quarter] as number] as number)] as number;
      c = next[c + (columns[chunk[at + 2 * quarter] as number] as number)] as number;
      d = next[d + (columns[chunk[at + 3 * quarter] as number] as number)] as number;
      if (a < 0) a = this.#collect(-a, met);
      if (b < 0) b = this.#collect(-b, met);
      if (c < 0) c = this.#collect(-c, met);
      if (d < 0) d = this.#collect(-d, met);
    }
  }

  /** Notes the literals that end at a state, and gives its row back. */
  #collect(row: number, met: Literal<T>[]): number {
    const [search, stamp] = [this.#searches, row + this.#width - 1];
    if (this.#next[stamp] === search) return row;
    this.#next[stamp] = search;
    for (const literal of this.#endingAt.get(row) as Literal<T>[]) {
      if (literal.seenIn !== search) met.push(literal);
      literal.seenIn = search;
    }
    return row;
  }

  #trieOf(literals: Map<string, Literal<T>>, maxStates: number): Int32Array {
    const next = new Int32Array(maxStates * this.#width);
    let lastRow = 0;
    for (const [text, literal] of literals) {
      let row = 0;
      for (let at = 0; at < text.length; at++) {
        const cell = row + (this.#columns[text.charCodeAt(at)] as number);
        row = next[cell] ||= lastRow += this.#width;
      }
      this.#endingAt.set(row, [literal]);
    }
    return next.subarray(0, lastRow + this.#width);
  }

  /** Breadth first, so that the state of each state's longest proper suffix is complete before it is copied. */
  #addFallbacks(): void {
    const next = this.#next;
    const queue: [row: number, fallback: number][] = [[0, 0]];
    for (const [row, fallback] of queue) {
      for (let column = 1; column < this.#width - 1; column++) {
        const child = next[row + column] as number;
        const inherited = row === 0 ? 0 : (next[fallback + column] as number);
        if (child === 0) {
          next[row + column] = inherited;
          continue;
        }
        if (inherited < 0) {
          const ending = [child, -inherited].flatMap((end) => this.#endingAt.get(end) ?? []);
          this.#endingAt.set(child, ending);
        }
        if (this.#endingAt.has(child)) next[row + column] = -child;
        queue.push([child, Math.abs(inherited)]);
      }
    }
  }
}
