import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchRanges } from '../../../src/datasources/geo/range-file.ts';
import { scratchFolder } from '../../support/stores.ts';

test('bisecting finds what reading every row would', () => {
  const path = join(scratchFolder(), 'ranges.csv');
  const row = fc.record({
    gap: fc.nat(2),
    size: fc.nat(2),
    name: fc.string({ unit: fc.constantFrom(...'aé,"') }),
  });
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 12 }), (rows) => {
    let next = 0;
    const ranges = rows.map(({ gap, size, name }) => ({
      first: (next += gap),
      end: (next += size + 1),
      name,
    }));
    const lines = ranges.map(
      ({ first, end, name }) => `${first},${end - 1},${end},"${name.replaceAll('"', '""')}"\n`,
    );
    writeFileSync(path, lines.join(''));
    for (let address = 0; address <= next; address++) {
      const range = ranges.find(({ first, end }) => first <= address && address < end);
      expect(searchRanges(path, `0.0.0.${address}`)).toEqual(
        range ? { autonomous_system_number: range.end, autonomous_system_organization: range.name } : null,
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each(['', '<html>\n</html>\n', '\0'.repeat(9000)])('a damaged file is refused (%#)', (text) => {
  const path = join(scratchFolder(), 'ranges.csv');
  writeFileSync(path, text);
  expect(() => searchRanges(path, '192.0.2.1')).toThrow(/is (empty|corrupt)/);
});
