import type { Target } from '../../model/target.ts';
import { type DomainsProcessed, domainsProcessed, factsKey } from './domains-processed.ts';
import { pageFacts } from './pages.ts';
import type { Key } from './table.ts';

/** Where a target's facts are. A page's table is typed as a domain's: its scanners' columns are the same in both. */
export function factsRow({ id, domain, page }: Target): {
  table: DomainsProcessed;
  key: Key<DomainsProcessed>;
} {
  return page === null
    ? { table: domainsProcessed, key: factsKey(domain) }
    : ({ table: pageFacts, key: { target: id } } as never);
}
