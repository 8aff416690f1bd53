import { suppressions as suppressedNames } from '../datasources/tables/shortlists.ts';
import { Erasures } from './erasure/erasures.ts';
import { ExportLinks } from './export/export-links.ts';
import { Exports } from './export/exports.ts';
import { Shortlists } from './shortlists/shortlists.ts';
import { Suppressions } from './suppressions.ts';

/** What users do with all that a filter matches, and what they keep out of it. */
export interface Lists {
  exports: Exports;
  exportLinks: ExportLinks;
  shortlists: Shortlists;
  suppressions: Suppressions;
  erasures: Erasures;
}

type Needs = ConstructorParameters<typeof Exports>[0] &
  ConstructorParameters<typeof ExportLinks>[0] &
  ConstructorParameters<typeof Shortlists>[0];

export function createLists(parts: Omit<Needs, keyof Lists>): Lists {
  const suppressions = new Suppressions(parts);
  parts.search.leaveOut(suppressedNames);
  const exports = new Exports({ ...parts, suppressions });
  return {
    exports,
    exportLinks: new ExportLinks({ ...parts, exports }),
    shortlists: new Shortlists({ ...parts, suppressions }),
    suppressions,
    erasures: new Erasures(parts),
  };
}
