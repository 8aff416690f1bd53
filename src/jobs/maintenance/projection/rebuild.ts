import { setTimeout as sleep } from 'node:timers/promises';
import { audienceOf, EVERYONE } from '../../../core/intake.ts';
import { getRow, rowsOf } from '../../../datasources/store/rows.ts';
import { domains } from '../../../datasources/tables/discovery.ts';
import { domainsProcessed, factsKey } from '../../../datasources/tables/domains-processed.ts';
import { userDomainPrefs } from '../../../datasources/tables/profiles.ts';
import { domainSearch } from '../../../datasources/tables/results.ts';
import { SECOND_MS, type Version } from '../../../model/clock.ts';
import type { DomainName } from '../../../model/domain-name.ts';
import type { JobRun } from '../../background/job.ts';
import type { Scanner } from '../../scanner.ts';
import { derivedCells, originCells, scannedCells } from './cells.ts';

/** Waits until no scan of the domain runs, and gives a version above every past scan's and below every later one's. */
export async function versionBetweenScans(run: JobRun, { name }: DomainName): Promise<Version> {
  for (;;) {
    const version = run.versions.next();
    if (await run.queue.fence(name, version)) return version;
    await sleep(SECOND_MS, null, { signal: run.signal });
  }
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
  const { name, parent } = domain;
  const key = factsKey(domain);
  // Derived cells go by the moment before their sources were read, as in the commit path.
  const derivedAt = { version: versions.next() };
  const facts = await getRow(store, domainsProcessed, key);
  if (facts === null) return;

  const derived = derivedCells(facts);
  if (Object.keys(derived.facts).length > 0)
    await store.patch(domainsProcessed, key, derived.facts, derivedAt);
  const origin = originCells(
    domain,
    await getRow(store, domains, { domain: name }, ['source', 'created_at']),
  );
  await store.patch(domainSearch, { name }, scannedCells(scanners, facts), { version });
  await store.patch(domainSearch, { name }, { ...derived.search, ...origin }, derivedAt);

  const audience =
    parent === null
      ? [EVERYONE]
      : await Array.fromAsync(rowsOf(store, userDomainPrefs, key), ({ uid }) => audienceOf(uid));
  await store.addToSet(domainSearch, { name }, 'audience', audience, derivedAt.version);
}
