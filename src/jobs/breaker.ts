import { LRUCache } from 'lru-cache';
import type { Dialer } from '../datasources/net/dialer.ts';
import type { Store } from '../datasources/store/store.ts';
import { domainsProcessed, factsKey } from '../datasources/tables/domains-processed.ts';
import { type Clock, DAY_MS } from '../model/clock.ts';
import { siteOf, splitName } from '../model/domain-name.ts';
import { token } from '../model/search.ts';

const WITNESSES = 5;
// One other site being down is a coincidence.
const MIN_WITNESSES = 2;
const RECENT_MS = 8 * DAY_MS;
const CONNECT_MS = 5000;
// When hundreds of probes fail together, they share one look at each witness.
const SHARE_MS = 1000;

interface Witness {
  url: string;
  upAt: number;
}

/** Tells a dead site from our own network failing, by trying sites that were recently up. */
export class Breaker {
  readonly #parts: { store: Store; clock: Clock; dialer: Dialer };
  readonly #recent = new LRUCache<string, Witness>({ max: 50 });
  readonly #looks = new LRUCache<string, Promise<boolean>>({ max: 50, ttl: SHARE_MS });

  constructor(parts: { store: Store; clock: Clock; dialer: Dialer }) {
    this.#parts = parts;
  }

  noteUp(domain: string, url: string): void {
    this.#recent.set(siteOf(domain), { url, upAt: this.#parts.clock.now() });
  }

  noteDown(domain: string): void {
    this.#recent.delete(siteOf(domain));
  }

  /** True when most of the other sites that were recently up cannot be reached either. */
  async blamesOwnNetwork(domain: string): Promise<boolean> {
    let witnesses = this.#pick(domain, this.#recent.entries());
    if (witnesses.length < WITNESSES) {
      witnesses = this.#pick(
        domain,
        new Map([...(await this.#stored()), ...this.#recent.entries()]).entries(),
      );
    }
    if (witnesses.length < MIN_WITNESSES) return false;
    const answers = await Promise.all(witnesses.map(({ url }) => this.#accepts(url)));
    return answers.filter(Boolean).length < answers.length / 2;
  }

  #pick(domain: string, candidates: Iterable<[site: string, witness: Witness]>): Witness[] {
    const since = this.#parts.clock.now() - RECENT_MS;
    return [...candidates]
      .flatMap(([site, witness]) => (site !== siteOf(domain) && witness.upAt > since ? [witness] : []))
      .sort((a, b) => b.upAt - a.upAt)
      .slice(0, WITNESSES);
  }

  /** After a restart, only the store remembers what was up. */
  async #stored(): Promise<[site: string, witness: Witness][]> {
    const { store } = this.#parts;
    const { matches } = await store.search({
      where: { kind: 'tokens', column: 'probe_tokens', anyOf: [token('status', 'UP')], known: null },
      order: null,
      after: null,
      limit: 50,
    });
    const keys = matches.map(({ name }) => factsKey(splitName(name)));
    const rows = await store.getMany(domainsProcessed, keys, ['final_url', 'updated']);
    return rows.flatMap((row, index): [string, Witness][] =>
      row?.final_url && row.updated
        ? [[siteOf(matches[index]?.name ?? ''), { url: row.final_url, upAt: row.updated.getTime() }]]
        : [],
    );
  }

  #accepts(url: string): Promise<boolean> {
    const connect = async (): Promise<boolean> => {
      (
        await this.#parts.dialer.connectTo(new URL(url), { signal: AbortSignal.timeout(CONNECT_MS) })
      ).destroy();
      return true;
    };
    const look = this.#looks.get(url) ?? connect().catch(() => false);
    if (!this.#looks.has(url)) this.#looks.set(url, look);
    return look;
  }
}
