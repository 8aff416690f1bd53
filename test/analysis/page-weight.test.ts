import { expect, test } from 'vitest';
import { MAX_WATERFALL, weighPage } from '../../src/analysis/page-weight.ts';

const transfer = (url: string, transferBytes = 1, startMs = 0) => ({
  ...{ url, transferBytes, startMs },
  ...{ resourceType: 'image', statusCode: 200, endMs: null },
});

test.each([
  ['https://www.shop.co.uk/', 'https://cdn.shop.co.uk/a', 'FIRST'],
  ['https://www.shop.co.uk/', 'https://other.co.uk/a', 'THIRD'],
  ['https://anna.github.io/', 'https://ben.github.io/a', 'THIRD'],
  ['http://127.0.0.1/', 'http://127.0.0.1:81/a', 'FIRST'],
  ['http://127.0.0.1/', 'http://127.0.0.4/a', 'THIRD'],
])('to %s, %s is %s party', (page, url, party) => {
  expect(weighPage([transfer(url)], [page]).breakdown).toMatchObject([{ party }]);
});

test('counts every request, and lists the heaviest in order of start', () => {
  const transfers = Array.from({ length: 600 }, (_, index) => transfer('https://a.test/', index + 1, index));
  const { waterfall, ...totals } = weighPage(transfers, ['https://a.test/']);
  const sums = { requestCount: 600, transferBytes: 180_300 };
  expect(totals).toEqual({ ...sums, breakdown: [{ ...sums, resourceType: 'image', party: 'FIRST' }] });
  expect(waterfall).toEqual(transfers.slice(-MAX_WATERFALL));
});
