import { LRUCache } from 'lru-cache';
import type { Dialer } from '../datasources/net/dialer.ts';
import type { Store } from '../datasources/store/store.ts';
import { domainsProcessed, factsKey } from '../datasources/tables/domains-processed.ts';
import { type Clock, DAY_MS } from '../model/clock.ts';
import { siteOf, splitName } from '../model/domain-name.ts';
import { token } from '../model/search.ts';

const REMEMBERED = 200;
const FIRST_WITNESSES = 3;
const WITNESSES = 15;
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
  readonly #recent = new LRUCache<string, Witness>({ max: REMEMBERED });
  readonly #looks = new LRUCache<string, Promise<boolean>>({ max: 50, ttl: SHARE_MS });
  #clearedAt = -Infinity;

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
    if (performance.now() - this.#clearedAt < SHARE_MS) return false;
    const stored = this.#recent.size > WITNESSES ? [] : await this.#stored();
    const since = this.#parts.clock.now() - RECENT_MS;
    const candidates = [...new Map([...stored, ...this.#recent.entries()])]
      .flatMap(([site, witness]) => (site !== siteOf(domain) && witness.upAt > since ? [witness] : []))
      .sort((a, b) => a.upAt - b.upAt);
    if (candidates.length < MIN_WITNESSES) return false;

    if ((await this.#shareAnswering(candidates, FIRST_WITNESSES)) === 1) {
      this.#clearedAt = performance.now();
      return false;
    }
    return (await this.#shareAnswering(candidates, WITNESSES)) < 0.5;
  }

  /** Tries some of the candidates, evenly spread: sites that were scanned together often fail together. */
  async #shareAnswering(candidates: Witness[], wanted: number): Promise<number> {
    const count = Math.min(wanted, candidates.length);
    const picked = Array.from(
      { length: count },
      (_, index) => candidates[Math.floor((index * candidates.length) / count)] as Witness,
    );
    const answers = await Promise.all(picked.map(({ url }) => this.#accepts(url)));
    return answers.filter(Boolean).length / count;
  }

  /** After a restart, only the store remembers what was up. */
  async #stored(): Promise<[site: string, witness: Witness][]> {
    const { store } = this.#parts;
    const { matches } = await store.search({
      where: { kind: 'tokens', column: 'probe_tokens', anyOf: [token('status', 'UP')], known: null },
      order: null,
      after: null,
      limit: REMEMBERED,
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
