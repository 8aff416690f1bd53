import pLimit from 'p-limit';
import type { App } from '../../src/app.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { EVERYONE, nameCells } from '../../src/core/intake.ts';
import { SqliteStore } from '../../src/datasources/sqlite/sqlite-store.ts';
import { getRow } from '../../src/datasources/store/rows.ts';
import type { Merge, Store } from '../../src/datasources/store/store.ts';
import {
  type DomainFacts,
  domainsProcessed,
  factsKey,
} from '../../src/datasources/tables/domains-processed.ts';
import { trackedDomains } from '../../src/datasources/tables/profiles.ts';
import { domainSearch } from '../../src/datasources/tables/results.ts';
import { loadScanners } from '../../src/jobs/catalogue.ts';
import { derivedCells, scannedCells, type SearchCells } from '../../src/jobs/maintenance/projection/cells.ts';
import { splitName } from '../../src/model/domain-name.ts';
import type { Settings } from '../../src/model/settings.ts';
import { nameAt } from '../discovery/names.ts';
import { byShare, Dice, type Facts, kindOfSite } from './sites.ts';

/** Projecting takes longer than storing, so sites share this many sets of facts. Names and dates are their own. */
const KINDS = 25_000;
const BATCH_ROWS = 10_000;
const PATCHES_AT_ONCE = 64;
const VERSION = 10;
const SOURCES = ['certstream', 'ct-log', 'new-domains', 'import', 'hunter', 'business'];
/** Of the facts, only those are stored that an export of the default columns reads. */
const EXPORTED = [
  ...['site_status', 'final_url', 'title', 'main_language', 'market_country', 'country_code', 'site_type'],
  ...['tech_detect', 'tech_found_at', 'emails', 'last_enriched', 'phone', 'mobile_performance_score'],
];

interface Kind {
  tld: string;
  facts: Facts;
  exported: Facts;
  cells: SearchCells;
}

export interface Site {
  name: string;
  facts: Facts;
  cells: SearchCells;
  isTracked: boolean;
}

function filled<T extends object>(values: T): T {
  const isFilled = (value: unknown): boolean => value !== null && (!Array.isArray(value) || value.length > 0);
  return Object.fromEntries(Object.entries(values).filter(([, value]) => isFilled(value))) as T;
}

async function blankFacts(store: Store): Promise<DomainFacts> {
  const key = factsKey(splitName('blank.test'));
  await store.patch(domainsProcessed, key, {}, { version: VERSION });
  return (await getRow(store, domainsProcessed, key)) as DomainFacts;
}

/** A store that grows, and a member who tracks one in 200 of its domains. */
export class Corpus {
  readonly member: { id: string; token: string };
  readonly #store: Store;
  readonly #kinds: Kind[];
  #size = 0;

  private constructor(store: Store, kinds: Kind[], member: Corpus['member']) {
    [this.#store, this.#kinds, this.member] = [store, kinds, member];
  }

  /** The search rows are made by the scanners' own code. */
  static async create({ store, core }: App, settings: Settings, size: number): Promise<Corpus> {
    const [scanners, blank] = [await loadScanners(settings), await blankFacts(store)];
    const known = byShare(await core.search.technologies.suggestions('', Infinity));
    const kinds = Array.from({ length: Math.min(size, KINDS) }, (_, index): Kind => {
      const { tld, facts } = kindOfSite(new Dice(-index - 2), known);
      const whole = Object.assign(Object.create(blank) as DomainFacts, facts);
      const derived = derivedCells(whole);
      const stored = Object.entries({ ...facts, ...derived.facts }).filter(([name]) =>
        EXPORTED.includes(name),
      );
      const cells = filled({ ...scannedCells(scanners, whole), ...derived.search });
      return { tld, facts, exported: filled(Object.fromEntries(stored)), cells };
    });
    const { id } = await core.accounts.create(FIRST_ADMIN, { email: 'analyst@agency.test' });
    const { token } = await core.keys.create(FIRST_ADMIN, { name: 'Analyst', userId: id });
    return new Corpus(store, kinds, { id, token });
  }

  /** Names arrive in no order, as real ones do. `see` is shown each new site. */
  async growTo(size: number, see: (site: Site) => void): Promise<void> {
    let writing: Promise<unknown> = Promise.resolve();
    while (this.#size < size) {
      const searchRows: Merge<typeof domainSearch>[] = [];
      const factRows: Merge<typeof domainsProcessed>[] = [];
      const tracked: Merge<typeof trackedDomains>[] = [];
      while (this.#size < size && searchRows.length < BATCH_ROWS) {
        const { site, key, exported } = this.#siteAt(this.#size++);
        const { name, cells } = site;
        see(site);
        searchRows.push({ key: { name }, values: cells, version: VERSION });
        factRows.push({ key, values: { ...exported, updated: cells.last_checked_at }, version: VERSION });
        if (site.isTracked)
          tracked.push({ key: { uid: this.member.id, name }, values: {}, version: VERSION });
      }
      await writing;
      writing = Promise.all([
        this.#writeSearchRows(searchRows),
        this.#store.mergeMany(domainsProcessed, factRows),
        this.#store.mergeMany(trackedDomains, tracked),
      ]);
    }
    await writing;
  }

  /** Cassandra merges each set by a statement of its own, so there one patch is several times quicker. */
  #writeSearchRows(rows: Merge<typeof domainSearch>[]): Promise<unknown> {
    const store = this.#store;
    if (store instanceof SqliteStore) return store.mergeMany(domainSearch, rows);
    return pLimit(PATCHES_AT_ONCE).map(rows, ({ key, values, version }) =>
      store.patch(domainSearch, key, values, { version }),
    );
  }

  #siteAt(index: number): { site: Site; key: ReturnType<typeof factsKey>; exported: Facts } {
    const dice = new Dice(index);
    const { tld, facts, exported, cells: shared } = this.#kinds[dice.below(this.#kinds.length)] as Kind;
    const label = nameAt(index).slice(0, -'.test'.length);
    const domain = { name: `${label}.${tld}`, label, tld, parent: null };
    const cells: SearchCells = { ...shared, ...nameCells(domain), audience: [EVERYONE] };
    cells.source = dice.popular(SOURCES);
    cells.first_seen_at = dice.day(-365, 0);
    if (facts.updated) cells.last_checked_at = dice.day(-30, 0);
    if (facts.ssl_fingerprint) cells.certificate_expires_at = dice.day(-5, 90);
    if (facts.is_registered)
      [cells.registered_at, cells.registration_expires_at] = [dice.day(-9000, 0), dice.day(0, 730)];
    return {
      site: { name: domain.name, facts, cells, isTracked: index % 200 === 0 },
      key: factsKey(domain),
      exported,
    };
  }
}
