import pLimit from 'p-limit';
import { allQueries, filled, fold, idOf, whereabouts } from '../../analysis/businesses/listing.ts';
import { ownDomainOf } from '../../analysis/businesses/website.ts';
import { getRow, updateRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import {
  businessesByDomain,
  businessIndex,
  businessListings,
  businessPositions,
} from '../../datasources/tables/businesses.ts';
import { businesses } from '../../datasources/tables/discovery.ts';
import type { BusinessSource, Listing } from '../../model/business.ts';
import { type Clock, DAY_MS, type Versions } from '../../model/clock.ts';
import { tryParseDomainName } from '../../model/domain-name.ts';
import type { Refusal } from '../../model/errors.ts';
import type { Settings } from '../../model/settings.ts';
import type { Discovery } from '../discovery/discovery.ts';
import { erasedIn } from '../erasure/erased.ts';
import {
  blockOf,
  detailsOf,
  listingOf,
  type ListingRow,
  merge,
  POSITIONS_KEY,
  readRows,
  wordsOf,
} from './rows.ts';

export const MAX_LINKS_PER_DOMAIN = 10_000;
const AT_ONCE = 250;
/** `businesses` has one row for all sources. Versions this far back make Places lose there to any other writer. */
const PLACES_HANDICAP = 30 * 365 * DAY_MS * 1000;

export interface WriterParts {
  settings: Settings;
  store: Store;
  clock: Clock;
  versions: Versions;
  discovery: Discovery;
}

interface Change {
  row: ListingRow;
  held: ListingRow[];
  ttlSeconds: number | undefined;
}

/** Stores listings. Each listing's own row is written last, so a repeat after a crash repairs the rest. */
export class ListingWriter {
  readonly #parts: WriterParts;

  constructor(parts: WriterParts) {
    this.#parts = parts;
  }

  /** Gives the reason why a listing cannot be stored, if its website has been erased. */
  async refuser(): Promise<(listing: Listing) => Refusal | null> {
    const erased = await erasedIn(this.#parts.store);
    return ({ website }) => {
      const site = website !== null && erased.domains.size > 0 ? tryParseDomainName(website) : null;
      return site && erased.refusalOf(site.name);
    };
  }

  /** Resolves to the number of businesses that were new. */
  async save(source: BusinessSource, listings: Listing[]): Promise<number> {
    const { store, settings, clock, discovery } = this.#parts;
    const byId = new Map<string, Listing>();
    const refusalOf = await this.refuser();
    for (const listing of listings.filter((one) => refusalOf(one) === null)) {
      const id = idOf(listing);
      byId.set(id, filled(listing, byId.get(id) ?? listing));
    }
    const heldRows = await readRows(store, [...byId.keys()]);
    const added = heldRows.filter((held) => held.length === 0).length;
    let position = await this.#takePositions(added);
    const keptMs = source === 'GOOGLE_PLACES' ? settings.businesses.placesDays * DAY_MS : 0;

    const changes = [...byId].map(([id, seen], index): Change => {
      const held = heldRows[index] ?? [];
      const own = held.find((row) => row.source === source);
      const before = own ? listingOf(own) : seen;
      // A service tells all that it knows. A file may just lack a column.
      const listing = source === 'IMPORT' ? filled(seen, before) : seen;
      const row: ListingRow = {
        ...{ id, source, name: listing.name, address: listing.address, ...detailsOf(listing) },
        position: merge(held)?.position ?? position++,
        domain: ownDomainOf(listing.website),
        queries: allQueries(seen, before),
        seen_at: new Date(clock.now()),
        expires_at: keptMs ? new Date(clock.now() + keptMs) : null,
      };
      return { row, held, ttlSeconds: keptMs / 1000 || undefined };
    });

    const sightings = changes.flatMap(({ row }) =>
      row.domain && row.website ? [{ host: row.website }] : [],
    );
    if (sightings.length > 0) await discovery.admit('business', sightings);
    const room = await this.#roomForLinks(changes);
    await pLimit(AT_ONCE).map(changes, async (change) => {
      await Promise.all([this.#index(change), this.#link(change, room), this.#mirror(change)]);
      const { id, source, ...values } = change.row;
      await store.patch(businessListings, { id, source }, values, this.#options(change));
    });
    return added;
  }

  #options({ ttlSeconds }: Change): { version: number; ttlSeconds: number | undefined } {
    return { version: this.#parts.versions.next(), ttlSeconds };
  }

  /** Resolves to the first of them. */
  async #takePositions(count: number): Promise<number> {
    if (count === 0) return 0;
    const row = await updateRow(this.#parts.store, businessPositions, POSITIONS_KEY, (held) => ({
      taken: (held?.taken ?? 0) + count,
    }));
    return (row?.taken ?? count) - count;
  }

  async #roomForLinks(changes: Change[]): Promise<Map<string, number>> {
    const domains = new Set(changes.flatMap(({ row }) => row.domain ?? []));
    const roomAt = async (domain: string): Promise<[string, number]> => [
      domain,
      MAX_LINKS_PER_DOMAIN - (await this.#parts.store.countPartition(businessesByDomain, { domain })),
    ];
    return new Map(await pLimit(AT_ONCE).map(domains, roomAt));
  }

  #index(change: Change): Promise<void> {
    const { id, source, queries, website } = change.row;
    const position = change.row.position ?? 0;
    const values = {
      id,
      words: wordsOf(listingOf(change.row)),
      queries: queries.map(fold),
      has_website: website !== null,
    };
    return this.#parts.store.patch(
      businessIndex,
      { block: blockOf(position), position, source },
      values,
      this.#options(change),
    );
  }

  async #link(change: Change, room: Map<string, number>): Promise<void> {
    const { store, versions } = this.#parts;
    const { id, source, domain, position } = change.row;
    const before = change.held.find((row) => row.source === source)?.domain;
    const key = { position: position ?? 0, source };
    if (before && before !== domain)
      await store.delete(businessesByDomain, { ...key, domain: before }, versions.next());
    if (domain === null) return;
    const left = room.get(domain) ?? 0;
    if (
      left <= 0 &&
      (before !== domain || !(await store.getMany(businessesByDomain, [{ ...key, domain }]))[0])
    )
      return;
    if (before !== domain) room.set(domain, left - 1);
    await store.patch(businessesByDomain, { ...key, domain }, { id }, this.#options(change));
  }

  /** Keeps one row of `businesses` for it: from the lasting sources if there are any, and else from Places. */
  async #mirror({ row, held, ttlSeconds }: Change): Promise<void> {
    const { store, versions } = this.#parts;
    const isPlaces = row.source === 'GOOGLE_PLACES';
    const lasting = held.filter(({ source }) => source !== 'GOOGLE_PLACES');
    const business = merge([row, ...lasting.filter(({ source }) => source !== row.source)]);
    if (business === null || (isPlaces && lasting.length > 0)) return;
    const version = (): number => versions.next() - (isPlaces ? PLACES_HANDICAP : 0);
    const key = { name: business.name, address: whereabouts(business) };
    // Another tool's row has no source. Cells of ours in it would not expire on SQLite.
    const present = isPlaces ? await getRow(store, businesses, key, ['source']) : null;
    if (present && present.source !== row.source) return;
    const values = { ...detailsOf(business), query: business.query, source: business.source };
    await store.patch(businesses, key, values, { version: version(), ttlSeconds });

    const before = merge(lasting.length > 0 ? lasting : held);
    const former = before && { name: before.name, address: whereabouts(before) };
    if (former && (former.name !== key.name || former.address !== key.address))
      await store.delete(businesses, former, version());
  }
}
