import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LiteralIndex } from '../../../src/analysis/tech/literal-index.ts';

const indexOf = (literals) => new LiteralIndex(literals.map((literal) => [literal, [[literal]]]));

// Long texts are read in chunks and quarters, so a literal may lie across any seam.
test.for([30, 255, 256, 259, 16_384, 16_385, 16_410])(
  'finds a literal at every place in %d characters',
  (length) => {
    const literal = 'twenty-four-letters-long';
    const index = indexOf([literal, 'other']);
    const missedAt = Array.from({ length: length - literal.length + 1 }, (_, at) => at).filter(
      (at) => index.candidates((' '.repeat(at) + literal).padEnd(length)).join() !== literal,
    );
    expect(missedAt).toEqual([]);
  },
);

test('finds exactly the literals that a text holds, in any letter case', () => {
  const text = (letters, minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength, size: 'max' });
  const agrees = (literals, subject) => {
    expect(indexOf(literals).candidates(subject).toSorted()).toEqual(
      literals.filter((literal) => subject.toLowerCase().includes(literal)).sort(),
    );
  };
  const literals = fc.uniqueArray(text('abc', 3, 7), { maxLength: 12 });
  fc.assert(fc.property(literals, text('abcAB ', 0, 600), agrees), { seed: 1, numRuns: 300 });
});
