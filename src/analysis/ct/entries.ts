import { certificateNames, Malformed } from './certificate-names.ts';

export interface LogEntry {
  kind: 'certificates' | 'precertificates' | 'unreadable-entries';
  /** Epoch milliseconds; null when the entry is unreadable. */
  loggedAt: number | null;
  names: string[];
}

/** A page is taken whole or not at all, since its entries are numbered only by their place. */
export type Page = { entries: LogEntry[] } | { problem: string };

const UNREADABLE: LogEntry = { kind: 'unreadable-entries', loggedAt: null, names: [] };
const ISSUER_HASH_BYTES = 32;

class Bytes {
  #rest: Buffer;

  constructor(bytes: Uint8Array) {
    this.#rest = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get isAtEnd(): boolean {
    return this.#rest.length === 0;
  }

  take(length: number): Buffer {
    if (length > this.#rest.length) throw new Malformed('is cut short');
    const taken = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  /** Bytes that follow their length. */
  vector(width: number): Buffer {
    return this.take(this.take(width).readUIntBE(0, width));
  }
}

/** RFC 6962's TimestampedEntry, which both kinds of log carry. */
function takeEntry(bytes: Bytes): { loggedAt: number; isPrecertificate: boolean; der: Buffer } {
  const loggedAt = Number(bytes.take(8).readBigUInt64BE());
  const type = bytes.take(2).readUInt16BE();
  if (type > 1) throw new Malformed(`has an entry of the unknown type ${type}`);
  if (type === 1) bytes.take(ISSUER_HASH_BYTES);
  const der = bytes.vector(3);
  bytes.vector(2);
  return { loggedAt, isPrecertificate: type === 1, der };
}

function orUnreadable(take: () => ReturnType<typeof takeEntry>): LogEntry {
  try {
    const { loggedAt, isPrecertificate, der } = take();
    const names = certificateNames(der, isPrecertificate ? 'unsigned' : 'signed');
    return { kind: isPrecertificate ? 'precertificates' : 'certificates', loggedAt, names };
  } catch (error) {
    if (error instanceof Malformed) return UNREADABLE;
    throw error;
  }
}

/** The reply to `get-entries`. */
export function readEntries(body: Uint8Array): Page {
  let listed: unknown;
  try {
    listed = (JSON.parse(new TextDecoder().decode(body)) as { entries?: unknown } | null)?.entries;
  } catch {
    return { problem: 'is not JSON' };
  }
  // Go writes an empty list as null.
  if (listed === null) return { entries: [] };
  if (!Array.isArray(listed)) return { problem: 'has no list of entries' };
  const leaves = listed.map((entry: { leaf_input?: unknown } | null) => entry?.leaf_input);
  if (!leaves.every((leaf) => typeof leaf === 'string')) return { problem: 'has an entry without a leaf' };
  const entries = leaves.map((leaf) =>
    orUnreadable(() => {
      const bytes = new Bytes(Buffer.from(leaf, 'base64'));
      if (bytes.take(2).readUInt16BE() !== 0) throw new Malformed('has an unknown version');
      return takeEntry(bytes);
    }),
  );
  return { entries };
}

/** A data tile, which must hold exactly `width` entries. */
export function readTile(body: Uint8Array, width: number): Page {
  const bytes = new Bytes(body);
  const entries: LogEntry[] = [];
  try {
    while (entries.length < width) {
      const entry = takeEntry(bytes);
      if (entry.isPrecertificate) bytes.vector(3);
      bytes.vector(2);
      entries.push(orUnreadable(() => entry));
    }
  } catch (error) {
    if (error instanceof Malformed) return { problem: error.message };
    throw error;
  }
  return bytes.isAtEnd ? { entries } : { problem: `has more than its ${width} entries` };
}
