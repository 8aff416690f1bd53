import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDomainList } from '../../../src/core/discovery/domain-list.ts';
import { Refusal } from '../../../src/model/errors.ts';

async function read(file, column = null) {
  return (
    await Array.fromAsync(readDomainList({ bytes: Readable.from([Buffer.from(file)]) }, column))
  ).flat();
}

test.each([
  ['a plain list', 'a.test\nb.test'],
  ['comments and empty rows', '# Leads, March\n\na.test\n,,\n# done: c.test\nb.test\n'],
  ['a ranked list', '1,a.test\r\n2,b.test\r\n'],
  ['ranks that are no comments', '#N/A,a.test\n#2,b.test'],
  ['ranks last, with decimal commas', 'a.test;1;9,5\nb.test;2;1.234,5'],
  ['other cells, and no header', 'Anna Ltd,a.test,anna@a.test\nBen,b.test,https://www.b.test/'],
  ['a header', 'GlobalRank,TldRank,Domain,TLD,IDN_Domain\n1,1,a.test,test,x.test\n2,2,b.test,test,y.test'],
  ['a title above the header', 'Clients of March\n\nName;Website\nAnna;a.test\nBen;b.test'],
  ['JSON Lines', '{"rank":1,"domain":"a.test"}\n{"host":"b.test"}\n'],
  ['JSON Lines with comments', '# Leads\n{"url":"a.test"}\n  // and\n{"url":"b.test"}\n# end'],
  ['JSON in a code fence', '```json\n[\n{"url":"a.test"},\n{"url":"b.test"}\n]\n```\n'],
  ['JSON Lines of strings', '"a.test"\n"b.test"\n'],
  ['UTF-16', Buffer.from('\ufeffa.test\r\nb.test', 'utf16le')],
  ['gzip', gzipSync('1,a.test\n2,b.test\n')],
])('reads %s', async (_, file) => {
  expect((await read(file)).map((entry) => entry.host ?? entry)).toEqual(['a.test', 'b.test']);
});

test('guesses at no line, and tells where it is', async () => {
  expect(await read('1,a.test\n\n2,b.test,ns1.host.test')).toEqual([
    { line: 1, host: 'a.test' },
    { line: 3, problem: expect.stringContaining('both "b.test" and "ns1.host.test"') },
  ]);
  expect(await read('domain,mail\n,x.test')).toEqual([
    { line: 2, problem: 'It has no domain, host or url.' },
  ]);
  expect(await read('1,')).toEqual([{ line: 1, problem: expect.stringContaining('only numbers') }]);
  expect(await read('{"domain":7}')).toEqual([{ line: 1, problem: 'Its domain is not text.' }]);
});

test('takes the column that it is told to', async () => {
  expect(await read('Domain,Ziel\na.test,b.test', 'ziel')).toEqual([{ line: 2, host: 'b.test' }]);
  await expect(read('Domain\na.test', 'Ziel')).rejects.toThrow('column named Ziel');
});

test('any text gives names, rejects or a refusal', async () => {
  const piece = fc.constantFrom('a.test', 'domain', '1', ',', ';', '\n', '"', '{', '}', ':', '#', '[', 'ü');
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 20 }), async (pieces) => {
    const entries = await read(pieces.join('')).catch((error) => (expect(error).toBeInstanceOf(Refusal), []));
    for (const { line, host, problem } of entries) expect(line > 0 && (host || problem)).toBeTruthy();
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});
