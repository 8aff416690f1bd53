import { crc32 } from 'node:zlib';
import { Refusal } from '../model/errors.ts';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, type Page, type PageRequest } from '../model/page.ts';

/** The key values that a cursor holds: some text, and perhaps a number. */
export type Place = [text: string, number: number | null];

/**
 * One request for a page of one list. Cursors hold keys, so they stay valid while rows arrive. They only say
 * where to start, never what may be seen, so a checksum that catches damage and mix-ups is enough.
 */
export class Paging {
  readonly limit: number;
  readonly after: Place | null;
  readonly #list: number;

  /** `list` is whatever tells this list from others: its name, filter and order. */
  constructor(list: unknown, { first, after }: PageRequest) {
    this.#list = crc32(JSON.stringify(list));
    this.limit = first ?? DEFAULT_PAGE_SIZE;
    if (this.limit < 0 || this.limit > MAX_PAGE_SIZE) {
      const code = this.limit < 0 ? 'INVALID' : 'LIMIT_EXCEEDED';
      throw new Refusal(code, `first must be from 0 to ${MAX_PAGE_SIZE}, not ${this.limit}.`, ['first']);
    }
    this.after = after ? this.#decode(after) : null;
  }

  /** `items` may hold one more than the limit, which only shows that there is a next page. */
  page<T>(items: T[], placeOf: (item: T) => Place, resumeAt: Place | null = null): Page<T> {
    const nodes = items.slice(0, this.limit);
    const last = nodes.at(-1);
    const end = resumeAt ?? (last === undefined ? this.after : placeOf(last));
    return {
      nodes,
      cursorAt: (index) => this.#encode(placeOf(nodes[index] as T)),
      hasNextPage: resumeAt !== null || items.length > this.limit,
      endCursor: end && this.#encode(end),
    };
  }

  #encode(place: Place): string {
    return Buffer.from(JSON.stringify([...place, crc32(JSON.stringify(place), this.#list)])).toString(
      'base64url',
    );
  }

  #decode(cursor: string): Place {
    try {
      const [text, number] = JSON.parse(Buffer.from(cursor, 'base64url').toString()) as unknown[];
      const isPlace =
        typeof text === 'string' && text !== '' && (number === null || Number.isSafeInteger(number));
      if (isPlace && this.#encode([text, number as number | null]) === cursor)
        return [text, number as number | null];
    } catch {
      // Refused below, like any other cursor that we did not make.
    }
    throw new Refusal('INVALID', 'after is not a cursor of this list, with this filter and order.', [
      'after',
    ]);
  }
}
