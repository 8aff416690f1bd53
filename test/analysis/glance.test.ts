import { expect, test } from 'vitest';
import { glanceAt } from '../../src/analysis/glance.ts';

const glance = (html, headers = {}) =>
  glanceAt({ url: 'https://a.test/', status: 200, headers, body: Buffer.from(html) });
const refresh = (content) => `<meta http-equiv="Refresh" content="${content}">`;

test.for([
  [refresh("0; URL='/next'"), '/next'],
  [refresh('1 /next'), '/next'],
  [refresh('0 ; url=/next'), '/next'],
  [refresh('300; url=/next'), null],
  [refresh('0'), null],
  [`<noscript>${refresh('0;url=/next')}</noscript>`, null],
  [`<!-- ${refresh('0;url=/next')} -->`, null],
  [`<p>${'word '.repeat(400)}</p>${refresh('0;url=/next')}`, null],
  ['<div>'.repeat(25_000) + refresh('0;url=/next'), '/next'],
])('follows only a prompt refresh %#', ([html, target]) => expect(glance(html).refreshTo).toBe(target));

test('reads the Refresh header', () =>
  expect(glance('', { refresh: '0;url=/next' }).refreshTo).toBe('/next'));

test("does not take an icon's title for the page's", () => {
  expect(glance('<svg><title>Buy this domain</title></svg>').isParked).toBe(false);
});
