import { setTimeout as sleep } from 'node:timers/promises';
import { DERIVATIONS } from '../../../core/derived.ts';
import { audienceOf, EVERYONE } from '../../../core/intake.ts';
import { getRow, rowsOf } from '../../../datasources/store/rows.ts';
import { mapValues } from '../../../datasources/store/values.ts';
import {
  type DomainFacts,
  domainsProcessed,
  type FactOwner,
  factsKey,
  FOUND_AT,
} from '../../../datasources/tables/domains-processed.ts';
import { userDomainPrefs } from '../../../datasources/tables/profiles.ts';
import { domainSearch } from '../../../datasources/tables/results.ts';
import { SECOND_MS, type Version } from '../../../model/clock.ts';
import type { DomainName } from '../../../model/domain-name.ts';
import type { JobRun } from '../../background/job.ts';
import type { Scanner } from '../../scanner.ts';

/** Waits until no scan of the domain runs, and gives a version above every past scan's and below every later one's. */
export async function versionBetweenScans(run: JobRun, { name }: DomainName): Promise<Version> {
  for (;;) {
    const version = run.versions.next();
    if (await run.queue.fence(name, version)) return version;
    await sleep(SECOND_MS, null, { signal: run.signal });
  }
}

function hasLooked(facts: DomainFacts, owner: string): boolean {
  return Boolean(facts[FOUND_AT[owner as FactOwner]]);
}

function known(values: object, isKnown: boolean): object {
  return isKnown ? values : mapValues(values, () => null);
}

/**
 * Rewrites a domain's search row and derived columns from its stored facts. What no scanner has looked at stays
 * unknown. `version` comes from `versionBetweenScans`.
 */
export async function rebuildProjection(
  { store, versions }: Pick<JobRun, 'store' | 'versions'>,
  scanners: readonly Scanner[],
  domain: DomainName,
  version: Version,
): Promise<void> {
  const { name, tld, parent } = domain;
  const key = factsKey(domain);
  // Derived cells go by the moment before their sources were read, as in the commit path.
  const derivedAt = { version: versions.next() };
  const facts = await getRow(store, domainsProcessed, key);
  if (facts === null) return;

  const derived = { tld };
  for (const derivation of DERIVATIONS) {
    const isKnown = derivation.sources.some(
      (column) => facts[column] !== null && hasLooked(facts, domainsProcessed.columns[column].owner),
    );
    const merged = derivation.merge(facts);
    if (isKnown) await store.patch(domainsProcessed, key, merged.facts, derivedAt);
    Object.assign(derived, known(merged.searchValues ?? {}, isKnown));
  }
  const scanned = {};
  for (const scanner of scanners)
    Object.assign(scanned, known(scanner.searchValues(facts), hasLooked(facts, scanner.name)));
  await store.patch(domainSearch, { name }, scanned, { version });
  await store.patch(domainSearch, { name }, derived, derivedAt);

  const audience =
    parent === null
      ? [EVERYONE]
      : await Array.fromAsync(rowsOf(store, userDomainPrefs, key), ({ uid }) => audienceOf(uid));
  await store.addToSet(domainSearch, { name }, 'audience', audience, derivedAt.version);
}
