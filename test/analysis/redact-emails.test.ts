import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactEmails } from '../../src/analysis/redact-emails.ts';

test('an address is redacted whole, wherever it stands, and longer ones are left', () => {
  const isErased = (address: string) => address.toLowerCase() === 'anna@x.de';
  const word = fc.constantFrom(
    'anna@x.de',
    'ANNA%40x.de',
    'jo.anna@x.de',
    'anna@x.dev',
    'anna@x.de.org',
    '@',
    'text',
  );
  const gap = fc.constantFrom(' ', '. ', ',', '<', '"', ' mailto:', '\\n', '?to=', " '");
  const property = fc.property(fc.array(fc.tuple(gap, word)), (parts) => {
    const wanted = parts.map(([gap, word]) => gap + (isErased(word.replace('%40', '@')) ? '[erased]' : word));
    expect(redactEmails(parts.flat().join(''), isErased)).toBe(wanted.join(''));
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});
