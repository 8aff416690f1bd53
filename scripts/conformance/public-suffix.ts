import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { registrableDomain } from '../../src/model/domain-name.ts';
import type { Suite } from '../conformance.ts';

/** The Public Suffix List's own tests. Each line is a host and its registrable domain. */
const publicSuffix: Suite = {
  name: 'Public suffix cases',

  async run(folder) {
    const text = await readFile(join(folder, 'public-suffix-tests.txt'), 'utf8');
    const lines = text.split('\n').map((line) => line.trim());
    return lines
      .filter((line) => line !== '' && !line.startsWith('//'))
      .map((line) => {
        const [host = '', expected] = line.split(/\s+/);
        // The function takes only strings, so the null input is the empty one.
        const actual = registrableDomain(host === 'null' ? '' : host) ?? 'null';
        return actual === expected ? null : `${host}: expected ${expected}, got ${actual}`;
      });
  },
};

export default publicSuffix;
