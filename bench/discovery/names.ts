import type { Store } from '../../src/datasources/store/store.ts';
import { domains } from '../../src/datasources/tables/discovery.ts';
import { domainsProcessed, factsKey } from '../../src/datasources/tables/domains-processed.ts';
import { domainSearch } from '../../src/datasources/tables/results.ts';
import { splitName } from '../../src/model/domain-name.ts';

const WORDS = ['shop', 'studio', 'dental', 'cloud', 'travel', 'garden', 'media', 'consulting'];
const CHECKED_AT_ONCE = 2000;

/** Another number for each number, with no order left. */
export function scramble(number: number): number {
  const mixed = Math.imul(number ^ (number >>> 16), 0x45d9f3b);
  return Math.imul(mixed ^ (mixed >>> 16), 0x45d9f3b) >>> 0;
}

/** Distinct names that fall all over the store's key order, as real ones do. */
export function nameAt(index: number): string {
  const letters = [...scramble(index).toString(26)].reverse().map((digit) => 97 + parseInt(digit, 26));
  return `${String.fromCharCode(...letters)}-${WORDS[index % WORDS.length]}.test`;
}

/** How many of the first `count` names have their record, their facts and their row for searches. */
export async function countStored(store: Store, count: number): Promise<number> {
  let stored = 0;
  for (let start = 0; start < count; start += CHECKED_AT_ONCE) {
    const names = Array.from({ length: Math.min(CHECKED_AT_ONCE, count - start) }, (_, at) =>
      nameAt(start + at),
    );
    const [records, facts, searches] = await Promise.all([
      store.getMany(
        domains,
        names.map((domain) => ({ domain })),
        ['source'],
      ),
      store.getMany(domainsProcessed, names.map(splitName).map(factsKey), []),
      store.getMany(
        domainSearch,
        names.map((name) => ({ name })),
        ['audience'],
      ),
    ]);
    stored += names.filter(
      (_, at) => records[at]?.source && facts[at] && searches[at]?.audience.length,
    ).length;
  }
  return stored;
}
