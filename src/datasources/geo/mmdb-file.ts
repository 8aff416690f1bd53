import { readFileSync, statSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { Reader, type Response } from 'maxmind';

export type MmdbKind = 'place' | 'network';

const SEPARATOR_BYTES = 16;
const TRIAL_LOOKUPS = 1024;

// Each file as last read, so that one replaced by an updater is noticed.
const opened = new Map<string, { stamp: string; reader: Reader<Response> | null }>();

/** Null for bytes that are no sound database. */
function parse(bytes: Buffer): Reader<Response> | null {
  try {
    const reader = new Reader(bytes);
    // The metadata is at the end, so it can outlive damage to the rest.
    const treeEnd = reader.metadata.searchTreeSize;
    if (!bytes.subarray(treeEnd, treeEnd + SEPARATOR_BYTES).equals(Buffer.alloc(SEPARATOR_BYTES)))
      return null;
    for (let i = 0; i < TRIAL_LOOKUPS; i++) reader.get(`${i >> 2}.${(i & 3) << 6}.0.1`);
    return reader;
  } catch {
    return null;
  }
}

/** Throws an Error that completes "the file ...", or the file system's own. */
export function openMmdb(path: string, kind: MmdbKind): (address: string) => unknown {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error('is not a file');
  const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
  if (opened.get(path)?.stamp !== stamp) opened.set(path, { stamp, reader: parse(readFileSync(path)) });
  const reader = opened.get(path)?.reader;
  if (!reader) throw new Error('is corrupt, or not an unpacked .mmdb database');

  const { databaseType, ipVersion } = reader.metadata;
  const hasPlaces = /city|country|location|enterprise/i.test(databaseType);
  const hasNetworks = /asn|isp|enterprise/i.test(databaseType);
  if (hasPlaces !== hasNetworks && hasPlaces !== (kind === 'place')) {
    throw new Error(`is a ${databaseType} database, which belongs in the other GeoIP setting`);
  }
  return (address) => {
    // An IPv4 file would answer for an IPv6 address's first 32 bits.
    if (ipVersion === 4 && isIPv6(address)) return null;
    try {
      return reader.get(address);
    } catch (error) {
      throw new Error('is corrupt', { cause: error });
    }
  };
}
