import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hidesAny, readRobots } from '../../src/analysis/robots.ts';

const url = 'https://a.test/robots.txt';
const read = (text) => readRobots(url, Buffer.from(text), ['https://a.test/a', 'https://a.test/b']);

test.for([
  ['\ufeffUser-agent: *\r\nDisallow: /a', ['https://a.test/a']],
  [
    'User-agent: *\nDisallow: /\n\nUser-agent: x\nUser-agent: BlueFrog/0.1\nDisallow: /b',
    ['https://a.test/b'],
  ],
  ['User-agent: other\nDisallow: /', []],
  ['', []],
  [`${'User-agent: *\n'.repeat(15_000)}${'Disallow: /a\n'.repeat(15_000)}`, ['https://a.test/a']],
])('applies the rules that are meant for us %#', ([text, forbidden]) => {
  expect(read(text)!.forbidden).toEqual(forbidden);
});

test.for(['<html><pre>\nUser-agent: *\nDisallow: /</pre>', '{"error":404}', 'Not found'])(
  '%j is no robots.txt',
  (text) => {
    expect(read(text)).toBeNull();
  },
);

test('sees hidden pages under either host and scheme, but not those of other sites', () => {
  const file = { url, text: 'User-agent: *\nDisallow: /private' };
  expect(hidesAny(file, ['https://a.test/', 'http://www.a.test/private/1'])).toBe(true);
  expect(hidesAny(file, ['https://a.test/', 'https://b.test/private'])).toBe(false);
});

test('any lines give only web addresses as sitemaps', () => {
  const line = fc.tuple(
    fc.constantFrom('User-agent:', 'Disallow:', 'Sitemap:', 'Sitemap: ftp:', '#'),
    fc.string(),
  );
  const property = fc.property(fc.array(line), (lines) => {
    for (const sitemap of read(lines.map((parts) => parts.join('')).join('\n'))!.sitemaps)
      expect(sitemap).toMatch(/^https?:\/\//);
  });
  fc.assert(property, { seed: 1 });
});
