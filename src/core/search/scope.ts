import { VENDORS } from '../../analysis/tags/vendors.ts';
import type { ColumnType } from '../../datasources/tables/column-types.ts';
import { trackedDomains } from '../../datasources/tables/profiles.ts';
import type { Table } from '../../datasources/tables/table.ts';
import type { Viewer } from '../../model/account.ts';
import {
  type CompiledFilter,
  compileFilter,
  type DomainFilter,
  type FilterContext,
} from '../../model/filter.ts';
import { isAnyOf } from '../../model/search-fields.ts';
import type { Condition } from '../../model/search.ts';
import { isAdmin } from '../access.ts';
import { audienceOf, EVERYONE } from '../intake.ts';

/** A table of users' names: partition key `uid`, clustering key `name`. */
export type NameList = Table<{ uid: ColumnType<string> }, { name: ColumnType<string> }>;

/** A filter, narrowed to what one viewer may find. */
export interface Scope extends CompiledFilter {
  undecided: Condition;
  /** The rows of which the viewer may learn that a search came by them. */
  mayEndAt: Condition;
  context: FilterContext;
}

const TAG_VENDORS = VENDORS.map(({ key }) => key);

function isMasked(condition: Condition): boolean {
  return condition.kind === 'masked' || ('of' in condition && [condition.of].flat().some(isMasked));
}

export function scopeOf(viewer: Viewer, filter: DomainFilter | null, leftOut: readonly NameList[]): Scope {
  const { id: uid, group } = viewer;
  const tracked: Condition = { kind: 'listed', table: trackedDomains.name, uid, group };
  const insiderWhere: Condition | undefined =
    isAdmin(viewer) || group !== null
      ? undefined
      : { kind: 'or', of: [{ kind: 'not', of: isAnyOf('source', ['user']) }, tracked] };
  const context = { tracked, insiderWhere, tagVendors: TAG_VENDORS };
  const { where, tests } = compileFilter(filter, context);

  const reach: Condition =
    group === null
      ? { kind: 'tokens', column: 'audience', anyOf: [EVERYONE, audienceOf(uid)], known: null }
      : tracked;
  const kept = leftOut.map(({ name }): Condition => ({
    kind: 'not',
    of: { kind: 'listed', table: name, uid, group: null },
  }));
  return {
    where: { kind: 'and', of: [where, ...kept, reach] },
    undecided: { kind: 'and', of: [{ kind: 'unknown', of: where }, ...kept, reach] },
    mayEndAt: insiderWhere && isMasked(where) ? { kind: 'and', of: [reach, insiderWhere] } : reach,
    tests,
    context,
  };
}
