import type { App } from '../../src/app.ts';
import { EVERYONE, nameCells } from '../../src/core/intake.ts';
import { getRow } from '../../src/datasources/store/rows.ts';
import type { Store } from '../../src/datasources/store/store.ts';
import {
  type DomainFacts,
  domainsProcessed,
  factsKey,
} from '../../src/datasources/tables/domains-processed.ts';
import { loadScanners } from '../../src/jobs/catalogue.ts';
import { derivedCells, scannedCells, type SearchCells } from '../../src/jobs/maintenance/projection/cells.ts';
import { splitName } from '../../src/model/domain-name.ts';
import type { Settings } from '../../src/model/settings.ts';
import { nameAt } from '../discovery/names.ts';
import { byShare, Dice, type Facts, kindOfSite } from './sites.ts';

/** Projecting takes longer than storing, so sites share this many sets of facts. Names and dates are their own. */
const KINDS = 25_000;
export const VERSION = 10;
export const TRACKED_ONE_IN = 200;
const AUDIENCE = [EVERYONE];
const SOURCES = ['certstream', 'ct-log', 'new-domains', 'import', 'hunter', 'business'];
/** Of the facts, only those are stored that an export of the default columns reads. */
export const EXPORTED = [
  ...['site_status', 'final_url', 'title', 'main_language', 'market_country', 'country_code', 'site_type'],
  ...['tech_detect', 'tech_served_partial', 'emails', 'last_enriched', 'phone', 'mobile_performance_score'],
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
  key: ReturnType<typeof factsKey>;
  /** The facts to store. */
  exported: Facts;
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

/** The same for each corpus, and each made when first needed. */
const kinds = new Array<Kind | undefined>(KINDS);

function siteAt(index: number, makeKind: (index: number) => Kind): Site {
  const dice = new Dice(index);
  const at = dice.below(KINDS);
  const { tld, facts, exported, cells: shared } = (kinds[at] ??= makeKind(at));
  const label = nameAt(index).slice(0, -'.test'.length);
  const domain = { name: `${label}.${tld}`, label, tld, parent: null };
  const cells: SearchCells = Object.assign({}, shared, nameCells(domain));
  cells.audience = AUDIENCE;
  cells.source = dice.popular(SOURCES);
  cells.first_seen_at = dice.day(-365, 0);
  if (facts.updated) cells.last_checked_at = dice.day(-30, 0);
  if (facts.ssl_fingerprint) cells.certificate_expires_at = dice.day(-5, 90);
  if (facts.is_registered)
    [cells.registered_at, cells.registration_expires_at] = [dice.day(-9000, 0), dice.day(0, 730)];
  return {
    name: domain.name,
    facts,
    cells,
    isTracked: index % TRACKED_ONE_IN === 0,
    key: factsKey(domain),
    exported: Object.assign({ updated: cells.last_checked_at }, exported),
  };
}

/** Gives the site of each number. Its search row is made by the scanners' own code, and names come in no order. */
export async function siteMaker({ store, core }: App, settings: Settings): Promise<(index: number) => Site> {
  const [scanners, blank] = [await loadScanners(settings), await blankFacts(store)];
  const known = byShare(await core.search.technologies.suggestions('', Infinity));
  const makeKind = (index: number): Kind => {
    const { tld, facts } = kindOfSite(new Dice(-index - 2), known);
    const whole = Object.assign(Object.create(blank) as DomainFacts, facts);
    const derived = derivedCells(whole);
    const stored = Object.entries({ ...facts, ...derived.facts }).filter(([name]) => EXPORTED.includes(name));
    const cells = filled({ ...scannedCells(scanners, whole), ...derived.search });
    return { tld, facts, exported: filled(Object.fromEntries(stored)), cells };
  };
  return (index) => siteAt(index, makeKind);
}
