import { setImmediate as breathe } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { EVERYONE } from '../../core/intake.ts';
import { getRow } from '../../datasources/store/rows.ts';
import { valueCells } from '../../datasources/store/values.ts';
import { domains } from '../../datasources/tables/discovery.ts';
import { domainsProcessed } from '../../datasources/tables/domains-processed.ts';
import { domainSearch } from '../../datasources/tables/results.ts';
import type { Key } from '../../datasources/tables/table.ts';
import { DAY_MS } from '../../model/clock.ts';
import { type DomainName, tryParseDomainName } from '../../model/domain-name.ts';
import { messageOf } from '../../model/errors.ts';
import type { Job, JobRun } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';
import { loadScanners } from '../catalogue.ts';
import type { Scanner } from '../scanner.ts';
import { derivedCells, originCells, scannedCells, type SearchCells } from './projection/cells.ts';
import { rebuildProjection, versionBetweenScans } from './projection/rebuild.ts';

const ROWS_AT_ONCE = 20;

function isSame(wanted: SearchCells, stored: SearchCells): boolean {
  const held = valueCells(domainSearch, stored, false);
  return Object.entries(valueCells(domainSearch, wanted, false)).every(([column, value]) =>
    isDeepStrictEqual(value, held[column]),
  );
}

async function isStale(
  { store }: JobRun,
  scanners: Scanner[],
  key: Key<typeof domainsProcessed>,
  domain: DomainName,
): Promise<boolean> {
  const [facts, record, stored] = await Promise.all([
    getRow(store, domainsProcessed, key),
    getRow(store, domains, { domain: domain.name }, ['source', 'created_at']),
    getRow(store, domainSearch, { name: domain.name }),
  ]);
  if (facts === null) return false;
  if (stored === null || (domain.parent === null && !stored.audience.includes(EVERYONE))) return true;
  const wanted = {
    ...originCells(domain, record),
    ...scannedCells(scanners, facts),
    ...derivedCells(facts).search,
  };
  return !isSame(wanted, stored);
}

/** Only a row that differs is written, since a write must first take its turn between the domain's scans. */
async function check(run: JobRun, scanners: Scanner[], key: Key<typeof domainsProcessed>): Promise<void> {
  const domain = tryParseDomainName(`${key.domain}.${key.tld}`);
  // Misspelt keys are for `dedupe`.
  if (domain?.label !== key.domain || domain.tld !== key.tld) return;
  // SQLite reads by key on the API's thread.
  await breathe();
  try {
    if (!(await isStale(run, scanners, key, domain))) return;
    if (!run.isDryRun) await rebuildProjection(run, scanners, domain, await versionBetweenScans(run, domain));
    run.count('stale');
  } catch (error) {
    // Another tool's cell that does not fit its column must not hold up the rows after it.
    if (!(error instanceof SyntaxError || error instanceof TypeError)) throw error;
    run.count('unreadable');
    run.report(`${domain.name}: left alone. A value cannot be read: ${messageOf(error)}`);
  }
}

const rebuildSearch: Job = {
  name: 'rebuild-search',
  kind: 'JOB',
  description:
    'Compares each row of the search projection with the stored facts, and rewrites those that differ.',
  everyMs: 7 * DAY_MS,
  hasDryRun: true,
  async run(run) {
    const scanners = await loadScanners(run.settings);
    await walkTable(run, domainsProcessed, { limit: 200, columns: [] }, async (keys) => {
      await pLimit(ROWS_AT_ONCE).map(keys, (key) => check(run, scanners, key));
      run.count('rows', keys.length);
    });
  },
};

export default rebuildSearch;
