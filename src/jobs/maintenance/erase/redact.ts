import { KEPT_SECONDS } from '../../../core/alerts/monthly.ts';
import { erasedIn } from '../../../core/erasure/erased.ts';
import { cleanFile, cleanValues, isTextFile } from '../../../core/erasure/traces.ts';
import { SCAN_RETENTION_MS } from '../../../core/scan-ledger.ts';
import { getRow, updateRow } from '../../../datasources/store/rows.ts';
import type { Cells } from '../../../datasources/store/values.ts';
import { domainsProcessed } from '../../../datasources/tables/domains-processed.ts';
import { LINKS_TTL_SECONDS } from '../../../datasources/tables/hunter.ts';
import { pageFacts } from '../../../datasources/tables/pages.ts';
import type { Key, Table } from '../../../datasources/tables/table.ts';
import { DAY_MS, SECOND_MS } from '../../../model/clock.ts';
import { splitName } from '../../../model/domain-name.ts';
import { SHORTLIST_TTL_SECONDS } from '../../../model/shortlist.ts';
import { targetOf } from '../../../model/target.ts';
import type { JobRun } from '../../background/job.ts';
import { loadScanners } from '../../catalogue.ts';
import { rebuildProjection, versionBetweenScans } from '../projection/rebuild.ts';

const TTL_SECONDS: Record<string, number> = {
  alert_feed_heads: KEPT_SECONDS,
  hunter_links: LINKS_TTL_SECONDS,
  scans: SCAN_RETENTION_MS / SECOND_MS,
  shortlist_names: SHORTLIST_TTL_SECONDS,
};

/** A row that was to expire must still do so. */
function ttlOf({ clock, settings }: JobRun, table: Table, row: Cells): number | undefined {
  if (row.expires_at instanceof Date)
    return Math.max(1, Math.ceil((row.expires_at.getTime() - clock.now()) / SECOND_MS));
  return row.source === 'GOOGLE_PLACES'
    ? (settings.businesses.placesDays * DAY_MS) / SECOND_MS
    : TTL_SECONDS[table.name];
}

/** Rewrites the cells of a row that hold something erased. */
export async function redactRow(run: JobRun, table: Table, key: Key<Table>): Promise<void> {
  const { store, versions, settings } = run;
  const erased = await erasedIn(store);
  if ('revision' in table.columns) {
    await updateRow(
      store,
      table,
      key,
      (row) => row && cleanValues(erased, table, row),
      TTL_SECONDS[table.name],
    );
    return;
  }
  // Current facts are their scanners' cells, so the write goes between two scans.
  const domain =
    table === domainsProcessed ? splitName(`${key.domain as string}.${key.tld as string}`) : null;
  const page = table === pageFacts ? targetOf(key.target as string) : null;
  const scanned = page ? { ...page.domain, name: page.id } : domain;
  const version = scanned ? await versionBetweenScans(run, scanned) : versions.next();
  const row = await getRow(store, table, key);
  if (row === null) return;
  const clean = cleanValues(erased, table, row);
  const ttlSeconds = ttlOf(run, table, row);
  const changed = Object.entries(clean).filter(
    ([name, value]) => ttlSeconds !== undefined || value !== row[name],
  );
  await store.patch(table, key, Object.fromEntries(changed), { version, ttlSeconds });
  // The domain may no longer have an email address to be found by.
  if (domain)
    await rebuildProjection(
      run,
      await loadScanners(settings),
      domain,
      await versionBetweenScans(run, domain),
    );
}

export async function redactFiles(run: JobRun, names: string[]): Promise<void> {
  const { store, signal } = run;
  for (const name of names.filter(isTextFile)) {
    signal.throwIfAborted();
    const bytes = await store.blobs.get(name);
    const clean = bytes && cleanFile(await erasedIn(store), name, bytes);
    if (clean === null || clean === bytes) continue;
    await store.blobs.put(name, clean);
    run.count('files-redacted');
  }
}
