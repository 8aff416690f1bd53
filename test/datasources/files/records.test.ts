import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readRecords } from '../../../src/datasources/files/records.ts';

const LAYOUT = { fields: { url: ['url', 'address'], tool: ['tool name'] }, required: ['url'] };
const SEEDED = { seed: 5, numRuns: 150 };

async function* chunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function read(input, layout = LAYOUT, size = 7) {
  const source = typeof input === 'string' ? { text: input } : { bytes: chunks(input, size) };
  return (await Array.fromAsync(readRecords(source, layout))).flat();
}

const flat = ({ line, problem, fields, others }) => ({
  line,
  ...(problem ? { problem } : { ...fields, ...Object.fromEntries(others) }),
});
const rows = async (...args) => (await read(...args)).map(flat);

describe('a table', () => {
  const text = 'url,Tool Name,note\na.test,Prüfer,"5 €, ""so""\nthey say"\nb.test,x,\n';
  const utf16 = (content) => Buffer.from(content, 'utf16le');

  test.for(
    Object.entries({
      'UTF-8': Buffer.from(text),
      'UTF-8 with a mark': Buffer.from(`\ufeff${text}`),
      'text with a mark': `\ufeff${text}`,
      'UTF-16LE': utf16(`\ufeff${text}`),
      'UTF-16BE': utf16(`\ufeff${text}`).swap16(),
      'UTF-16 without a mark': utf16(text),
      'Windows-1252': Buffer.from(text.replace('€', '\x80'), 'latin1'),
      'gzipped UTF-16': gzipSync(utf16(`\ufeff${text}`)),
      CRLF: Buffer.from(text.replaceAll('\n', '\r\n')),
      CR: text.replaceAll('\n', '\r'),
      'other spellings': text.replace('url,Tool Name', ' "URL",TOOL_NAME '),
    }),
  )('reads alike as %s', async ([, input]) => {
    expect(await rows(input)).toEqual([
      { line: 2, url: 'a.test', tool: 'Prüfer', note: '5 €, "so"\nthey say' },
      { line: 4, url: 'b.test', tool: 'x' },
    ]);
  });

  test('may have a sep= line, titles, empty rows and a repeated header', async () => {
    expect(
      await rows(
        'sep=;\n"Report, 5\nURL:;a.test\n\nurl;tool name;a,b,c,d\n;;\na.test;x;1,5\nurl;tool name;a,b,c,d\n\nb.test',
      ),
    ).toEqual([
      { line: 7, url: 'a.test', tool: 'x', 'a,b,c,d': '1,5' },
      { line: 10, url: 'b.test' },
    ]);
  });

  test('may turn out to be Windows-1252 after megabytes of ASCII', async () => {
    const bytes = Buffer.from(
      `url,n\n${`a.test,${'x'.repeat(1000)}\n`.repeat(2000)}b.test,\x84Fu\xdf\x93`,
      'latin1',
    );
    expect((await rows(bytes, LAYOUT, 65536)).at(-1)).toEqual({ line: 2002, url: 'b.test', n: '„Fuß“' });
  });

  test('rejects a row with too many cells, and goes on', async () => {
    expect(await rows('url,n\na.test,1,5\nb.test,2,,')).toEqual([
      { line: 2, problem: expect.stringContaining('3 cells, and the header 2') },
      { line: 3, url: 'b.test', n: '2' },
    ]);
  });

  test('needs no header if the layout says so', async () => {
    const withoutHeader = { fields: ['url'], isRecord: ([cell]) => cell?.includes('.') };
    expect(await rows('\na.test\naddress', { ...LAYOUT, withoutHeader })).toEqual([
      { line: 2, url: 'a.test' },
      { line: 3, url: 'address' },
    ]);
    expect(await rows('Sites\nURL\na.test', { ...LAYOUT, withoutHeader })).toEqual([
      { line: 3, url: 'a.test' },
    ]);
  });

  test('does not take a row for the header because its cells are names of fields', async () => {
    expect(await rows('url,a,b\na.test,address,tool name')).toEqual([
      { line: 2, url: 'a.test', a: 'address', b: 'tool name' },
    ]);
  });

  test('gives the rows before a quote that never closes', async () => {
    const batches = readRecords({ text: 'url\na.test\n"b.test\nc.test\n' }, LAYOUT);
    expect((await batches.next()).value.map(flat)).toEqual([{ line: 2, url: 'a.test' }]);
    await expect(batches.next()).rejects.toThrow('line 3 opens a quote');
  });
});

describe('JSON', () => {
  test('lines are rejected one by one, and long ids keep their digits', async () => {
    expect(await rows('{"url":"a.test"\n{"URL":"b.test","id":12345678901234567890,"n":null}\n\n7\n')).toEqual(
      [
        { line: 1, problem: expect.stringContaining('not valid JSON') },
        { line: 2, url: 'b.test', id: '12345678901234567890' },
        { line: 4, problem: 'It is not a JSON object.' },
      ],
    );
  });

  test('in an array has the line of each member', async () => {
    expect(await rows('[\n {\n "url": "a]},\\""\n },\n 5,\n {"url": "b"},\n]')).toEqual([
      { line: 2, url: 'a]},"' },
      { line: 5, problem: 'It is not a JSON object.' },
      { line: 6, url: 'b' },
    ]);
  });

  test('on one long line keeps characters that straddle chunks', async () => {
    const note = '€😀é'.repeat(40_000);
    const text = JSON.stringify([{ url: 'a', note }]);
    for (const input of [text, Buffer.from(text)])
      expect((await rows(input, LAYOUT, 10_007))[0].note === note).toBe(true);
  });
});

test.for([
  ['no header row with a column named url or address', 'site,score\na.test,1'],
  ['a workbook', Buffer.from('PK\x03\x04rest')],
  ['gzip file is damaged', gzipSync('url\na.test').subarray(0, 15)],
  ['breaks off', '[{"url": "a"},'],
  ['over 4 MB', `{"url": "${'x'.repeat(5 * 2 ** 20)}`],
])('a file is refused: %s', ([message, input]) => expect(read(input)).rejects.toThrow(message));

test('any records survive any way of saving them', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1 ,;\t"\n\\{]é€😀') }).map((text) => `x${text}x`);
  const table = (delimiter) => (records) =>
    [['url', 'note'], ...records.map(Object.values)]
      .map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter))
      .join('\n');
  const formats = [
    table(','),
    table(';'),
    table('\t'),
    (all) => JSON.stringify(all, null, 2),
    (all) => all.map((one) => JSON.stringify(one)).join('\n'),
  ];
  const encodings = [
    (text) => text,
    (text) => Buffer.from(text),
    (text) => gzipSync(text),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  ];
  return fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ url: cell, note: cell })),
      fc.constantFrom(...formats),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom(...encodings),
      fc.integer({ min: 1, max: 99 }),
      async (records, format, ending, encode, size) => {
        expect(await rows(encode(format(records).replaceAll('\n', ending)), LAYOUT, size)).toMatchObject(
          records.map((one) => ({ ...one })),
        );
      },
    ),
    SEEDED,
  );
});

test('any text gives records or a refusal', () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.constantFrom('url', 'sep=', ...'",;\n\r{}[]:\\\0 é'), maxLength: 30 }),
      (text) => read(Buffer.from(text)).then(Array.isArray, (error) => error.code === 'INVALID'),
    ),
    { ...SEEDED, numRuns: 400 },
  ));

test('comments and fences in JSON are skipped wherever the file is cut, and keep their line numbers', async () => {
  const text = '```jsonl\n// Leads\n{"url":"https://a.test/#x"}\n # {"url":"no"}\n{"url":"b\u2028#"}\n```';
  for (const size of [1, 2, 3, 7])
    expect(await rows(Buffer.from(text), LAYOUT, size)).toEqual([
      { line: 3, url: 'https://a.test/#x' },
      { line: 5, url: 'b\u2028#' },
    ]);
});
