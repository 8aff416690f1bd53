import { pipeline, Readable } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import { quote, Refusal } from '../../model/errors.ts';

export interface ZipMember {
  name: string;
  /** Unpacks it as it is read. Throws a Refusal at the end if it is not what was packed. */
  bytes(): AsyncGenerator<Uint8Array>;
}

const DIRECTORY_END = Buffer.from('PK\x05\x06', 'latin1');
const [DIRECTORY_ENTRY, ZIP64_LOCATOR, IN_ZIP64] = [0x02014b50, 0x07064b50, 0xffffffff];
const [STORED, DEFLATED] = [0, 8];
const CHUNK = 64 * 1024;

const damaged = (): Refusal => new Refusal('INVALID', 'The zip is damaged or cut short.');

export function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK) yield bytes.subarray(start, start + CHUNK);
}

/** Unpacked size, packed size and offset. Those too large for their fields are in an extra one. */
function extentOf(entry: Buffer, extra: Buffer): number[] {
  const stated = [24, 20, 42].map((at) => entry.readUInt32LE(at));
  if (!stated.includes(IN_ZIP64)) return stated;
  let at = 0;
  while (extra.readUInt16LE(at) !== 1) at += 4 + extra.readUInt16LE(at + 2);
  return stated.map((value) => (value === IN_ZIP64 ? Number(extra.readBigUInt64LE((at += 8) - 4)) : value));
}

function memberOf(zip: Buffer, entry: Buffer): ZipMember {
  const nameEnd = 46 + entry.readUInt16LE(28);
  const name = entry.toString('utf8', 46, nameEnd);
  const [size, packedSize = 0, offset = 0] = extentOf(entry, entry.subarray(nameEnd));
  const start = offset + 30 + zip.readUInt16LE(offset + 26) + zip.readUInt16LE(offset + 28);
  const [isEncrypted, method] = [entry.readUInt16LE(8) % 2 === 1, entry.readUInt16LE(10)];
  async function* bytes(): AsyncGenerator<Uint8Array> {
    if (isEncrypted || (method !== STORED && method !== DEFLATED))
      throw new Refusal('INVALID', `${quote(name)} is encrypted, or packed by a method other than deflate.`);
    const packed = Readable.from(chunksOf(zip.subarray(start, start + packedSize)));
    // An error reaches us through the last stream.
    const unpacked =
      method === STORED ? packed : pipeline(packed, createInflateRaw({ chunkSize: CHUNK }), () => undefined);
    let [length, checksum] = [0, 0];
    try {
      for await (const chunk of unpacked as AsyncIterable<Uint8Array>) {
        [length, checksum] = [length + chunk.length, crc32(chunk, checksum)];
        yield chunk;
      }
    } catch {
      throw damaged();
    }
    if (length !== size || checksum !== entry.readUInt32LE(16)) throw damaged();
  }
  return { name, bytes };
}

/** A zip's members, by its directory. fflate checks no checksum, and cuts a member that outgrows its stated size. */
export function membersOfZip(zip: Buffer): ZipMember[] {
  try {
    const end = zip.lastIndexOf(DIRECTORY_END);
    let [count, at] = [zip.readUInt16LE(end < 0 ? end : end + 10), zip.readUInt32LE(end + 16)];
    if (end >= 20 && zip.readUInt32LE(end - 20) === ZIP64_LOCATOR)
      at = Number(zip.readBigUInt64LE(Number(zip.readBigUInt64LE(end - 12)) + 48));
    const members: ZipMember[] = [];
    for (; count > 0; count--) {
      if (zip.readUInt32LE(at) !== DIRECTORY_ENTRY) throw damaged();
      const length = [28, 30, 32].reduce((sum, field) => sum + zip.readUInt16LE(at + field), 46);
      members.push(memberOf(zip, zip.subarray(at, (at += length))));
    }
    return members;
  } catch (error) {
    throw error instanceof RangeError ? damaged() : error;
  }
}
