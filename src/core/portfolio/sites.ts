import type { Store } from '../../datasources/store/store.ts';
import { trackedDomains } from '../../datasources/tables/profiles.ts';
import type { Row } from '../../datasources/tables/table.ts';
import type { Viewer } from '../../model/account.ts';
import { cleanLabel } from '../input.ts';

export type TrackedRow = Row<typeof trackedDomains>;

const ROWS_PER_READ = 5000;

export function cleanGroup(group: string | null | undefined, field: string[]): string | null {
  return typeof group === 'string' ? cleanLabel(group, field) : null;
}

/** What the viewer tracks in a group, or in any, in order of name. A confined key never gets past its own. */
export async function sitesOf(store: Store, viewer: Viewer, group: string | null): Promise<TrackedRow[]> {
  const groups = [group, viewer.group].filter((name) => name !== null);
  const sites: TrackedRow[] = [];
  for (let after: TrackedRow | undefined; ;) {
    const rows: TrackedRow[] = await store.range(
      trackedDomains,
      { uid: viewer.id },
      { limit: ROWS_PER_READ, after },
    );
    sites.push(...rows.filter((row) => groups.every((name) => name === row.group_name)));
    if (rows.length < ROWS_PER_READ) return sites;
    after = rows.at(-1);
  }
}
