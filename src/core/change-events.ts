import { createHash } from 'node:crypto';
import { rowsOf } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { domainChanges } from '../datasources/tables/results.ts';
import type { Change } from '../model/findings.ts';
import { rowWrite, type RowWrite } from './finding.ts';
import { yearsOf } from './history.ts';

interface Look {
  target: string;
  scanner: string;
  /** When this scanner last looked. */
  since: Date;
  at: Date;
}

/**
 * The events for changes that have not been told since the last look: by this scanner before a crash, or by
 * another that sees the same things, as `tech` and `tech-browser` do.
 */
export async function changeEvents(
  store: Store,
  { target, scanner, since, at }: Look,
  changes: Change[],
): Promise<RowWrite[]> {
  if (changes.length === 0) return [];
  const told = new Set<string>();
  for (const year of yearsOf(since.getTime(), at.getTime())) {
    for await (const row of rowsOf(
      store,
      domainChanges,
      { domain: target, year },
      { detected_at: since, id: '' },
    ))
      told.add(row.scanner === scanner ? row.id : JSON.stringify([row.kind, row.subject]));
  }
  return changes.flatMap(({ kind, subject, before, after }) => {
    const identity = JSON.stringify([target, scanner, since, kind, subject, after]);
    const id = createHash('sha256').update(identity).digest('base64url').slice(0, 22);
    if (told.has(id) || told.has(JSON.stringify([kind, subject]))) return [];
    return rowWrite(
      domainChanges,
      { domain: target, year: at.getUTCFullYear(), detected_at: at, id },
      { scanner, kind, subject, old_value: before, new_value: after, since },
    );
  });
}
