import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatAddress, isRole, parseAddress } from '../../../src/analysis/mail/address.ts';

test.each([
  ["O'Neil+shop@Example.COM", "O'Neil+shop@example.com"],
  ['"a @ b"@example.com', '"a @ b"@example.com'],
  ['jürgen@bücher.example', 'jürgen@xn--bcher-kva.example'],
  ['a@[IPv6:2001:db8::1]', 'a@[ipv6:2001:db8::1]'],
])('%s is valid', (text, plain) => expect(formatAddress(parseAddress(text)!)).toBe(plain));

test.each([
  ...[
    '',
    'a',
    'a@',
    '@b.test',
    'a..b@c.test',
    'a b@c.test',
    'a@-b.test',
    'a@b.test.',
    '(x)a@b.test',
    'a@[1.2.3]',
  ],
  ...['a@b.test\r\nDATA', '"a\r\nb"@c.test', 'a@bü\ncher.test', 'a\u200b@b.test', `${'é'.repeat(33)}@b.test`],
])('%j is not', (text) => expect(parseAddress(text)).toBeNull());

test('an accepted address holds no control character, and parses to itself', () => {
  const part = fc.string({ unit: fc.constantFrom(...'aaaabbbbé.-"\\@ \r\n\0\u0085'), maxLength: 4 });
  const property = fc.property(part, part, (local, label) => {
    const address = parseAddress(`${local}@${label}.test`);
    if (address === null) return;
    expect(local + label).not.toMatch(/\p{Cc}/u);
    expect(parseAddress(formatAddress(address))).toEqual(address);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('roles are told from people', () => {
  const locals = ['Info', 'no-reply', 'sales+eu', 'anna', 'infomaniac'];
  expect(locals.map((local) => isRole({ local, domain: 'a.test' }))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});
