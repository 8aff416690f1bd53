import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repairName } from '../../../../src/jobs/maintenance/dedupe/repair-name.ts';
import { Refusal } from '../../../../src/model/errors.ts';

test.each([
  ['example', '.com', 'example', 'com'],
  [' .Example. ', ' COM.\n', 'example', 'com'],
  ['www.example', 'com', 'example', 'com'],
  ['www', 'example.com', 'example', 'com'],
  ['https://example', 'com', 'example', 'com'],
  ['example.com', '', 'example', 'com'],
  ['example.co', 'uk', 'example', 'co.uk'],
  ['anna.github', 'io', 'anna', 'github.io'],
  ['app', 'client.com', 'app.client', 'com'],
  ['Bu\u0308cher。', 'de', 'xn--bcher-kva', 'de'],
  ['пример', 'рф', 'xn--e1afmkfd', 'xn--p1ai'],
  ['www', 'gov.uk', 'www', 'gov.uk'],
])('%j + %j is %s + %s', (domain, tld, label, suffix) => {
  expect(repairName({ domain, tld })).toMatchObject({ label, tld: suffix });
});

test.each([
  ['co', 'uk'],
  ['exa mple', 'com'],
  ['example', ''],
  ['', 'example.com'],
  ['127.0.0', '1'],
  ['a.b/c', 'com'],
  ['exam\0ple', 'com'],
])('%j + %j is beyond repair', (domain, tld) => {
  expect(() => repairName({ domain, tld })).toThrow(Refusal);
});

test('a repaired key needs no more repair', () => {
  const unit = fc.constantFrom(
    'www',
    'WWW.',
    '.',
    ' ',
    'co',
    '.uk',
    'github.io',
    'ü',
    'ß',
    '。',
    'Ａ',
    'ck',
    '-',
  );
  const part = fc.string({ unit, maxLength: 5 });
  const property = fc.property(part, part, (domain, tld) => {
    let name;
    try {
      name = repairName({ domain, tld });
    } catch (error) {
      return void expect(error).toBeInstanceOf(Refusal);
    }
    expect(repairName({ domain: name.label, tld: name.tld })).toEqual(name);
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});
