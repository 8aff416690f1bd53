import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isChosen, readLogList, readTreeSize, tilePath } from '../../../src/analysis/ct/log-list.ts';

const NOW = Date.parse('2026-06-01');
const log = (description, state, end = '2028-01-01T00:00:00Z') => ({
  description,
  url: `https://ct.test/${description}`,
  state: { [state]: {} },
  temporal_interval: { start_inclusive: '2027-07-01T00:00:00Z', end_exclusive: end },
});
const states = ['usable', 'qualified', 'readonly', 'retired', 'rejected', 'pending'];
const operators = [
  {
    name: 'Acme',
    logs: [...states.map((state) => log(state, state)), log('past', 'usable', '2026-01-01T00:00:00Z')],
  },
  { name: 'Other', logs: [null, { url: 'file:///log' }, {}] },
  {
    name: 'Tiles',
    tiled_logs: [
      { description: 'Oak', submission_url: 'https://in.test/', monitoring_url: 'https://out.test/' },
    ],
  },
];
const logs = readLogList(JSON.stringify({ operators }), NOW);

test('keeps future shards and tiled logs, and marks those that take no more certificates', () => {
  expect(logs.map(({ url, isTiled, isClosed }) => [url, isTiled, isClosed])).toEqual([
    ['https://ct.test/usable/', false, false],
    ['https://ct.test/qualified/', false, false],
    ['https://ct.test/readonly/', false, true],
    ['https://ct.test/past/', false, true],
    ['https://out.test/', true, false],
  ]);
});

test.for([
  ['all,-acme', ['Oak']],
  ['oak,past', ['past', 'Oak']],
  ['ct.test/q', ['qualified']],
])('%s chooses its logs', ([choices, names]) => {
  expect(logs.filter((one) => isChosen(one, choices.split(','))).map(({ name }) => name)).toEqual(names);
});

test('other JSON lists no log, and has no tree size', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    for (const list of [value, { operators: value }, { operators: [{ logs: [value, { state: value }] }] }])
      expect(readLogList(JSON.stringify(list), NOW)).toEqual([]);
    expect(readTreeSize(JSON.stringify(value), false)).toBeNull();
  });
  fc.assert(property, { seed: 1 });
});

test('a checkpoint that is cut anywhere gives the true size or none', () => {
  const text = `log.test/a\n5000000123\n${'A'.repeat(43)}=\n\n— log.test/a AAAA\n`;
  const sizes = Array.from(text, (_, length) => readTreeSize(text.slice(0, length + 1), true));
  expect(new Set(sizes)).toEqual(new Set([null, 5_000_000_123]));
});

test.for([
  [5, '005'],
  [999, '999'],
  [1000, 'x001/000'],
  [1234067, 'x001/x234/067'],
])('tile %i is at %s', ([tile, path]) => expect(tilePath(tile)).toBe(`tile/data/${path}`));
