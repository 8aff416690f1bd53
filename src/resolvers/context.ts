import DataLoader from 'dataloader';
import type { Core } from '../core/core.ts';
import type { DomainFacts, FactColumn, Sighting } from '../core/domain-reader.ts';
import type { TrackedDomain, Viewer } from '../model/account.ts';
import type { DomainName } from '../model/domain-name.ts';
import type { Check } from '../model/outcome.ts';

/** Some columns of a domain's row, and what to make of them. */
export interface FactsView<T> {
  columns: readonly FactColumn[];
  of(row: Partial<DomainFacts>): T;
}

interface FactsRequest {
  domain: DomainName;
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

/** One read serves every section of every domain in the batch, with only the columns that they need. */
function factsLoader(core: Core): DataLoader<FactsRequest, unknown> {
  return new DataLoader(async (requests) => {
    const domains = new Map<string, DomainName>();
    const views = new Set<FactsView<unknown>>();
    for (const { domain, view } of requests) {
      domains.set(domain.name, domain);
      views.add(view);
    }
    const columns = new Set([...views].flatMap((view) => view.columns));
    const rows = await core.domains.facts([...domains.values()], [...columns]);
    const rowsByName = new Map([...domains.keys()].map((name, index) => [name, rows[index]]));
    return requests.map(({ domain, view }) => {
      const row = rowsByName.get(domain.name);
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
  readonly checks: DataLoader<string, Check[]>;
  readonly nextDue: DataLoader<string, Map<string, Date>>;
  readonly tracking: DataLoader<string, TrackedDomain | null>;
  readonly sightings: DataLoader<string, Sighting | null>;
  /** Null when we hold no row for the domain. */
  readonly facts: <T>(domain: DomainName, view: FactsView<T>) => Promise<T | null>;

  constructor(core: Core, viewer: Viewer) {
    this.core = core;
    this.viewer = viewer;
    const facts = factsLoader(core);
    this.facts = <T>(domain: DomainName, view: FactsView<T>) =>
      facts.load({ domain, view }) as Promise<T | null>;
    this.checks = byName((names) => core.domains.checks(names));
    this.nextDue = byName((names) => core.domains.nextDue(viewer, names));
    this.tracking = byName((names) => core.tracking.getMany(viewer, names));
    this.sightings = byName((names) => core.domains.sightings(viewer, names));
  }
}
