import { BULK_KEYS, type Store } from '../../datasources/store/store.ts';
import type { Viewer } from '../../model/account.ts';
import type { Business, BusinessFilter } from '../../model/business.ts';
import { type DomainName, parseDomainName, splitName } from '../../model/domain-name.ts';
import { Refusal } from '../../model/errors.ts';
import type { DomainFilter } from '../../model/filter.ts';
import type { Businesses } from '../businesses/reader.ts';
import type { DomainFacts, DomainReader, FactColumn } from '../domain-reader.ts';
import { erasedIn } from '../erasure/erased.ts';
import { withoutEmails } from '../erasure/traces.ts';
import type { Search } from '../search.ts';
import type { Suppressions } from '../suppressions.ts';
import type { DomainColumn, DomainRow } from './domain-columns.ts';
import type { EmailRow } from './email-columns.ts';
import { mapAhead, readAhead } from './read-ahead.ts';

export interface SourceParts {
  store: Store;
  search: Search;
  domains: DomainReader;
  businesses: Businesses;
  suppressions: Suppressions;
}

async function* namesOf(
  { search, store }: SourceParts,
  viewer: Viewer,
  filter: DomainFilter | null,
  signal: AbortSignal,
): AsyncGenerator<string[]> {
  for await (const names of readAhead(search.matches(viewer, filter, { signal }))) {
    while (names.length > 0) {
      const [batch, erased] = [names.splice(0, BULK_KEYS), await erasedIn(store)];
      yield erased.isPending ? batch.filter((name) => !erased.hasDomain(name)) : batch;
    }
  }
}

/** A file cannot be called back, so it does not wait for the job that removes what is erased. */
async function factsOf(
  { domains, store }: SourceParts,
  names: DomainName[],
  columns: FactColumn[],
): Promise<(Partial<DomainFacts> | null)[]> {
  const [facts, erased] = await Promise.all([domains.facts(names, columns), erasedIn(store)]);
  return erased.isPending ? facts.map((row) => withoutEmails(erased, row)) : facts;
}

export function domainRows(
  parts: SourceParts,
  viewer: Viewer,
  filter: DomainFilter | null,
  columns: readonly DomainColumn[],
  signal: AbortSignal,
): AsyncGenerator<DomainRow[]> {
  const needed = [...new Set(columns.flatMap(({ needs }) => (needs === 'sighting' ? [] : needs)))];
  const needsSightings = columns.some(({ needs }) => needs === 'sighting');
  return mapAhead(namesOf(parts, viewer, filter, signal), async (names) => {
    const domains = names.map(splitName);
    const [facts, sightings] = await Promise.all([
      needed.length > 0 ? factsOf(parts, domains, needed) : [],
      needsSightings ? parts.domains.sightings(viewer, names) : [],
    ]);
    return domains.map((domain, index) => ({
      domain,
      facts: (facts[index] ?? {}) as DomainFacts,
      sighting: sightings[index] ?? null,
    }));
  });
}

async function validationsOf(parts: SourceParts, names: string[]): Promise<EmailRow[]> {
  const facts = await factsOf(parts, names.map(splitName), ['email_validations']);
  return names.flatMap(
    (domain, index) => facts[index]?.email_validations?.map((row) => ({ ...row, domain })) ?? [],
  );
}

export function emailRows(
  parts: SourceParts,
  viewer: Viewer,
  filter: DomainFilter | null,
  signal: AbortSignal,
): AsyncGenerator<EmailRow[]> {
  return mapAhead(namesOf(parts, viewer, filter, signal), (names) => validationsOf(parts, names));
}

export async function emailRowsOf(parts: SourceParts, viewer: Viewer, pasted: string): Promise<EmailRow[]> {
  const domain = parseDomainName(pasted);
  const { name } = domain;
  const [facts] = (await parts.domains.find(viewer, name))
    ? await parts.domains.facts([domain], ['emails_found_at'])
    : [];
  if (!facts?.emails_found_at)
    throw new Refusal('NOT_FOUND', `The emails scanner has no result for ${name}. Scan it first.`);
  if ((await parts.suppressions.without(viewer.id, [name], (kept) => kept)).length === 0)
    throw new Refusal('FORBIDDEN', `${name} is suppressed, so it is left out of exports.`);
  return validationsOf(parts, [name]);
}

export async function* businessRows(
  { businesses, suppressions, store }: SourceParts,
  viewer: Viewer,
  filter: BusinessFilter | null,
): AsyncGenerator<Business[]> {
  const batch: Business[] = [];
  const take = async (): Promise<Business[]> => {
    const erased = await erasedIn(store);
    const kept = batch
      .splice(0)
      .filter(({ domainName }) => domainName === null || !erased.hasDomain(domainName));
    return suppressions.without(viewer.id, kept, ({ domainName }) => domainName);
  };
  for await (const business of businesses.all(viewer, filter))
    if (batch.push(business) === BULK_KEYS) yield await take();
  yield await take();
}
