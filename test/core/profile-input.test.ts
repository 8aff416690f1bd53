import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BILLING_FIELDS, cleanSettings, patchOf, PROFILE_FIELDS } from '../../src/core/profile-input.ts';
import { Refusal } from '../../src/model/errors.ts';

const FIELDS = { ...PROFILE_FIELDS, ...BILLING_FIELDS };
const stored = async (field, text) => Object.values(await patchOf(FIELDS, { [field]: text }))[0];

test.for([
  ['phone', '+1 (415) 555-0100 ext. 12'],
  ['phone', '030/123456'],
  ['timezone', 'europe/berlin', 'Europe/Berlin'],
  ['timezone', 'Europe/Kyiv'],
  ['timezone', 'UTC'],
  ['avatarUrl', `https://img.test/${'a'.repeat(900)}`],
  ['address', '1 High Street\nFlat 2'],
  ['postalCode', 'SW1A 1AA'],
  ['country', 'de', 'DE'],
  ['country', 'USA', 'US'],
  ['country', 'United Kingdom', 'GB'],
  ['country', 'UK', 'GB'],
  ['country', 'Deutschland', 'DE'],
  ['vatId', 'de 123.456.789', 'DE123456789'],
  ['vatId', 'ATU12345678'],
  ['vatId', 'CHE-123.456.789 MWST', 'CHE123456789MWST'],
  ['vatId', 'DEL850101AB1'],
  ['city', '  ', null],
])('%s takes %j', async ([field, text, expected = text]) => {
  expect(await stored(field, text)).toBe(expected);
});

test.for([
  ['phone', 'call me'],
  ['phone', '12'],
  ['firstName', 'Ana\r\nBcc: x'],
  ['timezone', 'Mars/Olympus'],
  ['timezone', '+02:00'],
  ['avatarUrl', 'javascript:alert(1)'],
  ['avatarUrl', 'https://user:secret@img.test/a.png'],
  ['postalCode', '<b>'],
  ['country', 'ZZ'],
  ['vatId', 'DE12345678'],
  ['vatId', 'none'],
])('%s refuses %j', async ([field, text]) => {
  await expect(stored(field, text)).rejects.toMatchObject({ code: 'INVALID', field: ['input', field] });
});

test('settings need distinct plain names, and have a limit', () => {
  const named = (...names) => names.map((name) => ({ name, value: 'x' }));
  expect(() => cleanSettings(named('a', 'a'))).toThrow(/twice/);
  expect(() => cleanSettings(named('__proto__'))).toThrow(/not a letter/);
  expect(() => cleanSettings(named(...Array.from({ length: 201 }, (_, n) => `n${n}`)))).toThrow(/up to 200/);
});

test('any text is refused, or stored in a form that is taken again unchanged', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys(FIELDS)),
      fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.webUrl()),
      async (field, text) => {
        const result = await stored(field, text).catch((error) => error);
        if (result instanceof Error) expect(result).toBeInstanceOf(Refusal);
        else expect(await stored(field, result)).toBe(result);
      },
    ),
    { seed: 7, numRuns: 400 },
  ));
