import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  parseDomainName,
  registrableDomain,
  siteOf,
  tryParseDomainName,
  unicodeName,
} from '../../src/model/domain-name.ts';

test.for([
  ...[
    'example.com',
    ' Example.COM\n',
    'example.com.',
    'www.example.com',
    'www.www.example.com',
    'example.com:8080',
  ],
  ...[
    'https://www.example.com/a?b#c',
    'HTTP://EXAMPLE.COM.:80/',
    '//example.com',
    'example.com/a//b',
    'example.com?a=b@c.org',
  ],
  ...[
    'https://user:p@ss@example.com/',
    'https://example.com\\@other.org',
    'example.com/?next=https://other.org',
  ],
  ...['\u200bexample.com\u200e', '\ufeffexample.com\u00a0', 'ｅｘａｍｐｌｅ。com', 'exam\u00adple.com'],
])('takes %j as pasted', (pasted) => expect(parseDomainName(pasted).name).toBe('example.com'));

test.for([
  ['example.co.uk', 'example', 'co.uk', null],
  ['app.client.com', 'app.client', 'com', 'client.com'],
  ['docs.github.io', 'docs', 'github.io', null],
  ['a.docs.github.io', 'a.docs', 'github.io', 'docs.github.io'],
  ['github.io', 'github', 'io', null],
  ['www.gov.uk', 'www', 'gov.uk', null],
  ['www.ck', 'www', 'ck', null],
  ['shop.unlisted', 'shop', 'unlisted', null],
  ['my_shop.example.com', 'my_shop.example', 'com', 'example.com'],
  ['1.2.3.4.example.com', '1.2.3.4.example', 'com', 'example.com'],
])('splits %s', ([name, label, tld, parent]) =>
  expect(parseDomainName(name)).toEqual({ name, label, tld, parent }),
);

test.for([
  ['bäckerei-muster.de', 'xn--bckerei-muster-5hb.de'],
  ['faß.de', 'xn--fa-hia.de'],
  ['пример.рф', 'xn--e1afmkfd.xn--p1ai'],
  ['💩.ws', 'xn--ls8h.ws'],
])('gives one name for both spellings of %s', ([unicode, ascii]) => {
  for (const pasted of [unicode, unicode.normalize('NFD'), ascii.toUpperCase()])
    expect(parseDomainName(pasted).name).toBe(ascii);
  expect(unicodeName(ascii)).toBe(unicode);
});

describe.for([
  [
    'IP address',
    [
      '127.0.0.1',
      '127.0.0.1.',
      '127.1',
      '2130706433',
      '0x7f.0.0.1',
      '0177.0.0.1',
      '１２７.０.０.１',
      'http://127.0.0.1:80/',
    ],
  ],
  ['IP address', ['::1', '[::1]', 'https://[::1]:443/', '::ffff:127.0.0.1', 'fe80::1%eth0']],
  ['public suffix', ['com', 'co.uk', 'https://co.uk/', 'anything.ck', 'localhost', 'рф']],
  ['no domain name', ['', '  ', 'https://', '/path']],
  ['email address', ['info@example.com', 'mailto:info@example.com', 'info@example.com/a//b']],
  ['one name at a time', ['a.com b.com', 'a.com,b.com', 'a.com\nb.com']],
  [
    'not a valid',
    [
      'a..com',
      '.com',
      '-a.com',
      'a-.com',
      '*.a.com',
      'a.com..',
      'a\0.com',
      'a.123',
      '\ud800.com',
      `${'a'.repeat(64)}.com`,
    ],
  ],
  ['longer than', [`${'a.'.repeat(126)}com`, 'a'.repeat(9000)]],
])('refuses with "%s"', ([words, inputs]) => {
  test.for(inputs)('input %#', (pasted) => {
    expect(() => parseDomainName(pasted, ['domain'])).toThrow(
      expect.objectContaining({
        code: 'INVALID',
        field: ['domain'],
        message: expect.stringContaining(words),
      }),
    );
  });
});

test('keeps the ASCII form of punycode that does not decode', () => {
  expect(unicodeName('xn--0.ws')).toBe('xn--0.ws');
});

test('finds the site of a host', () => {
  expect(['a.b.example.co.uk.', 'a.docs.github.io', '127.0.0.1', '[::1]', 'com'].map(siteOf)).toEqual([
    'example.co.uk',
    'docs.github.io',
    '127.0.0.1',
    '[::1]',
    'com',
  ]);
  expect(['com', '.example.com', 'github.io'].map(registrableDomain)).toEqual([null, null, null]);
});

describe('for any input', () => {
  const runs = { seed: 20260101, numRuns: 5000 };
  const piece = fc.constantFrom(
    ...'www. WWW. . . a 1 0x - _ xn-- ä ß 💩 。 %2e %41 : / @ https:// .com .co.uk .ck .github.io .kawasaki.jp .s3.amazonaws.com'.split(
      ' ',
    ),
  );
  const anything = fc.oneof(
    fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join('')),
    fc.string({ unit: 'binary', maxLength: 5 }).map((label) => `${label}.com`),
    fc.webUrl(),
  );

  test('the result is a refusal, or a name that is normal, whole and stable', () => {
    const holds = (pasted) => {
      const parsed = tryParseDomainName(pasted);
      if (parsed === null) return;
      const { name, label, tld, parent } = parsed;
      expect(name).toMatch(/^[a-z0-9_-]+(\.[a-z0-9_-]+)+$/);
      expect(`${label}.${tld}`).toBe(name);
      if (parent !== null) expect(name.endsWith(`.${parent}`)).toBe(true);
      for (const again of [name, `https://WWW.${name}.:443/x`])
        expect(parseDomainName(again)).toEqual(parsed);
    };
    fc.assert(fc.property(anything, holds), runs);
  });

  test('an IP address is refused', () => {
    fc.assert(
      fc.property(fc.oneof(fc.ipV4Extended(), fc.ipV6()), (address) => tryParseDomainName(address) === null),
      runs,
    );
  });
});
