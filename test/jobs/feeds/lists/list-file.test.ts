import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Zip, ZipDeflate, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { ListFault, openList } from '../../../../src/jobs/feeds/lists/list-file.ts';

const NAMES = ['a.test', 'b.test'];
const TEXT = Buffer.from('a.test\nb.test\n');
// From Python's zipfile, with its threshold for ZIP64 lowered.
const ZIP64 =
  'UEsDBC0AAAAIAIdimV2sKpPY//////////8GABQAUkVBRE1FAQAQAAIAAAAAAAAABAAAAAAAAADLyAQAUEsDBC0AAAAIAIdimV33m9ty//////////8FABQAbi50eHQBABAADgAAAAAAAAALAAAAAAAAAEvUK0ktLuFKglAAUEsBAi0DLQAAAAgAh2KZXawqk9j//////////wYAFAAAAAAAAAAAAIABAAAAAFJFQURNRQEAEAACAAAAAAAAAAQAAAAAAAAAUEsBAi0DLQAAAAgAh2KZXfeb23L//////////wUAHAAAAAAAAAAAAIAB/////24udHh0AQAYAA4AAAAAAAAACwAAAAAAAAA8AAAAAAAAAFBLBgYsAAAAAAAAAC0ALQAAAAAAAAAAAAIAAAAAAAAAAgAAAAAAAACXAAAAAAAAAH4AAAAAAAAAUEsGBwAAAAAVAQAAAAAAAAEAAABQSwUGAAAAAAIAAgCXAAAAfgAAAAAA';

/** The names, or the kind of fault. */
async function read(body, mustBeZip = false) {
  try {
    const options = { mustBeZip, maxMegabytes: 1, signal: new AbortController().signal };
    return (await Array.fromAsync((await openList(Buffer.from(body), options)).lines()))
      .flat()
      .filter(Boolean);
  } catch (error) {
    if (error instanceof ListFault) return error.kind;
    throw error;
  }
}

function streamedZip(bytes) {
  const chunks = [];
  const [zip, member] = [new Zip((_, chunk) => chunks.push(chunk)), new ZipDeflate('names.txt')];
  zip.add(member);
  member.push(bytes, true);
  zip.end();
  return Buffer.concat(chunks);
}

test.for(
  Object.entries({
    'comments, blanks and CRLF': '\ufeff# See lists.test\r\n\r\n a.test # new\r\nb.test',
    'UTF-16': Buffer.from('\ufeffa.test\r\nb.test\r\n', 'utf16le'),
    'a title, a header and ranks':
      'New on lists.test today\nrank;score;domain\n1;0.5;"a.test"\n2;1,5;b.test\n',
    gzip: gzipSync(TEXT),
    'a stored zip': zipSync({ 'names.csv': TEXT }, { level: 0 }),
    'a zip with clutter': zipSync({
      '__MACOSX/._n.txt': TEXT.subarray(7),
      'README.txt': TEXT.subarray(7),
      'day/n.txt': TEXT,
    }),
    'a streamed zip': streamedZip(TEXT),
    ZIP64: Buffer.from(ZIP64, 'base64'),
  }),
)('reads a list with %s', async ([, body]) => expect(await read(body)).toEqual(NAMES));

const bomb = Buffer.from('a.test\n'.repeat(200_000));
const lyingBomb = Buffer.from(zipSync({ 'n.txt': bomb }));
lyingBomb.writeUInt32LE(7, lyingBomb.lastIndexOf('PK\x01\x02') + 24);

test.for([
  ['nothing', '', 'not-out-yet'],
  ['an empty zip', zipSync({}), 'not-out-yet'],
  ['a page', '\n<!doctype html>\nlists.test\n', 'not-a-list'],
  ['an excuse', 'Not ready, see lists.test later.', 'not-a-list'],
  ['an error in JSON', '{"error":"see.docs.test"}', 'not-a-list'],
  ['half a gzip', gzipSync(TEXT).subarray(0, 20), 'damaged'],
  ['a gzip bomb', gzipSync(bomb), 'too-large'],
  ['a zip bomb', zipSync({ 'n.txt': bomb }), 'too-large'],
  [
    'a zip of endless empty gzips',
    zipSync({ 'n.gz': Buffer.concat(Array(60_000).fill(gzipSync(''))) }),
    'too-large',
  ],
  ['a zip bomb that states a small size', lyingBomb, 'too-large'],
])('%s gives no names', async ([, body, kind]) => expect(await read(body)).toBe(kind));

test('text is refused where a zip is due', async () => expect(await read(TEXT, true)).toBe('not-a-list'));

test('a zip that is cut or changed anywhere gives all its names or none', async () => {
  const zips = [
    zipSync({ 'n.txt': TEXT }, { mtime: 1e12 }),
    zipSync({ 'n.txt': TEXT }, { level: 0, mtime: 1e12 }),
    Buffer.from(ZIP64, 'base64'),
  ];
  const property = fc.asyncProperty(
    fc.constantFrom(...zips),
    fc.nat(1000),
    fc.nat(255),
    async (zip, at, value) => {
      expect(await read(zip.subarray(0, at % (zip.length - 2)), true)).toBeTypeOf('string');
      const result = await read(zip.with(at % zip.length, value), true);
      if (typeof result !== 'string') expect(result).toEqual(NAMES);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 250 });
});
