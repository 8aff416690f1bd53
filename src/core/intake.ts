import { getRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { DOMAIN_STATUS, domains } from '../datasources/tables/discovery.ts';
import { domainsProcessed, factsKey } from '../datasources/tables/domains-processed.ts';
import { domainSearch } from '../datasources/tables/results.ts';
import type { Clock, Versions } from '../model/clock.ts';
import type { DomainName } from '../model/domain-name.ts';
import { nameKeys, token } from '../model/search.ts';
import { noteHolding } from './account-data/holdings.ts';
import { erasedIn } from './erasure/erased.ts';

export const EVERYONE = token('audience', 'everyone');

export function audienceOf(userId: string): string {
  return token('user', userId);
}

/** The search cells that follow from the name alone. */
export function nameCells({ name, tld }: DomainName): { tld: string; name_key: number } {
  return { tld, name_key: nameKeys(name)[0] };
}

// Loses to every other write, so a starting value can never replace a scanner's.
const OLDEST_VERSION = 1;

/** How a name that a user brings enters the store; `Discovery` takes all others. Seeing a name again erases nothing. */
export class Intake {
  readonly #parts: { store: Store; clock: Clock; versions: Versions };

  constructor(parts: { store: Store; clock: Clock; versions: Versions }) {
    this.#parts = parts;
  }

  /** A subdomain shows only in the searches of the users who named it. */
  async admitFromUser(domain: DomainName, userId: string): Promise<void> {
    const { store, clock, versions } = this.#parts;
    const { name, parent } = domain;
    const refusal = (await erasedIn(store)).refusalOf(name, ['input', 'domain']);
    if (refusal) throw refusal;
    const version = versions.next();
    const known = await getRow(store, domains, { domain: name }, ['source', 'created_at', 'status']);
    // Another tool's row can have a source too, and nothing else.
    const searched = known?.source ? await getRow(store, domainSearch, { name }, ['audience']) : null;
    if (searched?.audience.includes(EVERYONE)) return;

    const created_at = known?.created_at ?? new Date(clock.now());
    const origin = { source: known?.source ?? 'user', first_seen_at: created_at };
    if (parent !== null) await noteHolding(this.#parts, userId, 'subdomain', name);
    await Promise.all([
      store.patch(domainsProcessed, factsKey(domain), {}, { version }),
      store.patch(domainSearch, { name }, { ...nameCells(domain), ...origin }, { version }),
      store.addToSet(
        domainSearch,
        { name },
        'audience',
        [parent === null ? EVERYONE : audienceOf(userId)],
        version,
      ),
    ]);
    if (known?.source) return;
    // A cell from plain SQL has no version, so even the oldest would replace it.
    const status = known?.status ?? DOMAIN_STATUS.new;
    await store.patch(domains, { domain: name }, { status }, { version: OLDEST_VERSION });
    // Last, because `source` is what says that the rest is in place.
    await store.patch(domains, { domain: name }, { created_at, source: 'user' }, { version });
  }
}
