import { SetupError } from '../../model/errors.ts';
import { FORMAT_VERSION } from '../tables/index.ts';

/** Its presence marks a database or keyspace as ours. It holds the format version. */
export const META_TABLE = 'bluefrog_meta';

/** What stands between a store and this release's format. */
export interface MigrationPlan {
  /** Null for a store that has not been set up. */
  storedVersion: number | null;
  version: number;
  statements: string[];
}

export function refuseForeignTables(place: string, tables: string[], remedy: string): void {
  if (tables.length === 0 || tables.includes(META_TABLE)) return;
  const some = tables.slice(0, 5).join(', ');
  throw new SetupError(
    `${place} holds tables that Blue Frog did not create (${some}) and was left untouched. ${remedy}`,
  );
}

export function refuseNewerFormat(place: string, storedVersion: number | null): void {
  if (storedVersion === null || storedVersion <= FORMAT_VERSION) return;
  throw new SetupError(
    `${place} has data format ${storedVersion}, newer than this release's ${FORMAT_VERSION}, and was left untouched. Upgrade Blue Frog.`,
  );
}

export function refuseChangedType(column: string, stored: string, declared: string): void {
  if (stored === declared) return;
  throw new SetupError(
    `${column} has the type ${stored} where Blue Frog expects ${declared}. Nothing was changed.`,
  );
}
