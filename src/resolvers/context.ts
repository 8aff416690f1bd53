import DataLoader from 'dataloader';
import type { Core } from '../core/core.ts';
import type { DomainFacts, FactColumn, Sighting } from '../core/domain-reader.ts';
import type { TrackedDomain, Viewer } from '../model/account.ts';
import type { DomainName } from '../model/domain-name.ts';
import type { Check } from '../model/outcome.ts';

export interface FactsRequest {
  domain: DomainName;
  columns: readonly FactColumn[];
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
function factsLoader(core: Core): DataLoader<FactsRequest, Partial<DomainFacts> | null> {
  return new DataLoader(async (requests) => {
    const domains = new Map(requests.map(({ domain }) => [domain.name, domain]));
    const columns = new Set([...new Set(requests.map((request) => request.columns))].flat());
    const rows = await core.domains.facts([...domains.values()], [...columns]);
    const rowsByName = new Map(domains.keys().map((name, index) => [name, rows[index]]));
    return requests.map(({ domain }) => rowsByName.get(domain.name) ?? null);
  }, UNCACHED);
}

/** One operation's viewer and loaders. */
export class Context {
  readonly core: Core;
  readonly viewer: Viewer;
  readonly facts: DataLoader<FactsRequest, Partial<DomainFacts> | null>;
  readonly checks: DataLoader<string, Check[]>;
  readonly nextDue: DataLoader<string, Map<string, Date>>;
  readonly tracking: DataLoader<string, TrackedDomain | null>;
  readonly sightings: DataLoader<string, Sighting | null>;

  constructor(core: Core, viewer: Viewer) {
    this.core = core;
    this.viewer = viewer;
    this.facts = factsLoader(core);
    this.checks = byName((names) => core.domains.checks(names));
    this.nextDue = byName((names) => core.domains.nextDue(viewer, names));
    this.tracking = byName((names) => core.tracking.getMany(viewer, names));
    this.sightings = byName((names) => core.domains.sightings(names));
  }
}
