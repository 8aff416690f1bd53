import DataLoader from 'dataloader';
import type { Core } from '../core/core.ts';
import type { DomainFacts, FactColumn, Sighting } from '../core/domain-reader.ts';
import type { TrackedDomain, Viewer } from '../model/account.ts';
import type { Business } from '../model/business.ts';
import type { DomainName } from '../model/domain-name.ts';
import type { Check } from '../model/outcome.ts';

/** Some columns of a domain's row, and what to make of them. */
export interface FactsView<T> {
  columns: readonly FactColumn[];
  of(row: Partial<DomainFacts>): T;
}

/** The root of a Domain or a Page: its id is its target's. */
export interface Subject {
  id: string;
}

interface FactsRequest<Key> {
  id: string;
  key: Key;
  view: FactsView<unknown>;
}

// Loaders batch but do not cache, so a mutation or a subscription's next event never sees an old value.
const UNCACHED = { cache: false };

function byName<T>(read: (names: string[]) => Promise<T[]>): DataLoader<string, T> {
  return new DataLoader(async (names) => {
    const distinct = [...new Set(names)];
    const results = new Map((await read(distinct)).map((result, index) => [distinct[index], result]));
    return names.map((name) => results.get(name) as T);
  }, UNCACHED);
}

/** One read serves every section of every subject in the batch, with only the columns that they need. */
function factsLoader<Key>(
  read: (keys: Key[], columns: FactColumn[]) => Promise<(Partial<DomainFacts> | null)[]>,
): DataLoader<FactsRequest<Key>, unknown> {
  return new DataLoader(async (requests) => {
    const keys = new Map<string, Key>();
    const views = new Set<FactsView<unknown>>();
    for (const { id, key, view } of requests) {
      keys.set(id, key);
      views.add(view);
    }
    const columns = new Set([...views].flatMap((view) => view.columns));
    const rows = await read([...keys.values()], [...columns]);
    const rowsById = new Map([...keys.keys()].map((id, index) => [id, rows[index]]));
    return requests.map(({ id, view }) => {
      const row = rowsById.get(id);
      return row ? view.of(row) : null;
    });
  }, UNCACHED);
}

export function columnView<C extends FactColumn>(column: C): FactsView<DomainFacts[C] | null> {
  return { columns: [column], of: (row) => row[column] ?? null };
}

/** One operation's viewer and loaders. Apollo copies it, so it can have no private fields. */
export class Context {
  readonly core: Core;
  readonly viewer: Viewer;
  readonly businesses: DataLoader<string, Business[]>;
  readonly checks: DataLoader<string, Check[]>;
  readonly nextDue: DataLoader<string, Map<string, Date>>;
  readonly tracking: DataLoader<string, TrackedDomain | null>;
  readonly sightings: DataLoader<string, Sighting | null>;
  /** Null when we hold no row for the domain or page. */
  readonly facts: <T>(subject: Subject | DomainName, view: FactsView<T>) => Promise<T | null>;

  constructor(core: Core, viewer: Viewer) {
    this.core = core;
    this.viewer = viewer;
    const domains = factsLoader<DomainName>((names, columns) => core.domains.facts(names, columns));
    const pages = factsLoader<string>((ids, columns) => core.pages.facts(ids, columns));
    this.facts = <T>(subject: Subject | DomainName, view: FactsView<T>) =>
      ('label' in subject
        ? domains.load({ id: subject.name, key: subject, view })
        : pages.load({ id: subject.id, key: subject.id, view })) as Promise<T | null>;
    this.businesses = byName((names) => core.businesses.ofDomains(names));
    this.checks = byName((names) => core.domains.checks(names));
    this.nextDue = byName((names) => core.domains.nextDue(viewer, names));
    this.tracking = byName((names) => core.tracking.getMany(viewer, names));
    this.sightings = byName((names) => core.domains.sightings(viewer, names));
  }
}
