import pLimit from 'p-limit';
import { idOf } from '../../analysis/businesses/listing.ts';
import { FIRST_ADMIN } from '../../core/accounts.ts';
import { readRows } from '../../core/businesses/rows.ts';
import { erasedIn } from '../../core/erasure/erased.ts';
import type { Viewer } from '../../model/account.ts';
import { Refusal } from '../../model/errors.ts';
import type { Cargo } from './cargo.ts';
import type { Destination } from './destination.ts';
import type { OldRow } from './old-row.ts';
import { storeAccount } from './store-account.ts';
import { storeFacts, storeRows } from './store-facts.ts';

/** A row on its way. Storing adds its own problems to the row's, or sets `rejection`. */
export interface Entry {
  row: OldRow;
  cargo: Cargo | null;
  rejection: string | null;
}

type Loaded = Entry & { cargo: Cargo };

const AT_ONCE = 50;

/** Even after a failure it waits for the rest, so that no write outlasts the import. */
async function each<T>(items: Iterable<T>, task: (item: T) => Promise<void>): Promise<void> {
  const limit = pLimit(AT_ONCE);
  const results = await Promise.allSettled([...items].map((item) => limit(task, item)));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

async function admitNames({ core }: Destination, entries: Loaded[]): Promise<void> {
  const offers = entries.flatMap((entry) => {
    const { domain, sightings = domain?.parent === null ? [{ host: domain.name }] : [] } = entry.cargo;
    return sightings.map((sighting, index) => ({ entry, sighting, isRowsOwn: index === 0 }));
  });
  if (offers.length === 0) return;
  const { refused } = await core.discovery.admit(
    'import',
    offers.map(({ sighting }) => sighting),
  );
  for (const { index, message } of refused) {
    const offer = offers[index];
    if (offer?.isRowsOwn) offer.entry.rejection = message;
    else offer?.entry.row.problems.push(`subdomains: ${message}`);
  }
}

async function storeToolResults({ core }: Destination, user: Viewer, entries: Loaded[]): Promise<void> {
  const drafts = entries.flatMap(
    (entry) => entry.cargo.toolResults?.map((draft) => ({ entry, draft })) ?? [],
  );
  if (drafts.length === 0) return;
  const answers = await core.toolResults.startUpload(user).add(drafts.map(({ draft }) => draft));
  for (const [index, { entry, draft }] of drafts.entries()) {
    const answer = answers[index];
    if (!(answer instanceof Refusal)) continue;
    if (entry.cargo.account ?? entry.cargo.rows) entry.row.problems.push(`${draft.tool}: ${answer.message}`);
    else entry.rejection = answer.message;
  }
}

async function storeOwn(into: Destination, entry: Loaded): Promise<void> {
  if (!entry.cargo.account) return;
  try {
    const { user, problems } = await storeAccount(into, entry.cargo.account);
    entry.row.problems.push(...problems);
    await storeToolResults(into, user, [entry]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    entry.rejection = error.message;
  }
}

/** A business that we hold stays as it is, unless only Places told of it, whose listings expire. */
async function storeListings({ store, core }: Destination, entries: Loaded[]): Promise<number> {
  const listings = entries.flatMap(({ cargo }) => cargo.listing ?? []);
  if (listings.length === 0) return 0;
  const held = await readRows(store, listings.map(idOf));
  const fresh = listings.filter((_, index) => held[index]?.every(({ source }) => source === 'GOOGLE_PLACES'));
  await core.listings.save('IMPORT', fresh);
  return listings.length - fresh.length;
}

/** Safe to repeat. Resolves to the number of sections and listings that gave way to what we hold. */
export async function storePage(into: Destination, page: Entry[]): Promise<number> {
  const loaded = (): Loaded[] => page.filter((entry): entry is Loaded => !!entry.cargo && !entry.rejection);
  const erased = await erasedIn(into.store);
  for (const entry of loaded())
    if (entry.cargo.domain) entry.rejection = erased.refusalOf(entry.cargo.domain.name)?.message ?? null;
  await admitNames(into, loaded());
  const entries = loaded();
  await each(Map.groupBy(entries, ({ cargo }) => cargo.account?.uid).values(), async (rows) => {
    for (const entry of rows) await storeOwn(into, entry);
  });
  await storeToolResults(
    into,
    FIRST_ADMIN,
    entries.filter(({ cargo }) => !cargo.account),
  );
  await each(entries, ({ cargo }) => storeRows(into, cargo.rows ?? []));

  let kept = await storeListings(into, entries);
  const byName = Map.groupBy(
    entries.map(({ cargo }) => cargo),
    ({ domain }) => domain?.name,
  );
  await each(byName.values(), async (cargoes) => {
    const domain = cargoes[0]?.domain;
    const scanners = domain ? await storeFacts(into, domain, cargoes) : [];
    kept += scanners.length;
  });
  return kept;
}
