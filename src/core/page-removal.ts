import { getRow, rowsOf } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { userHoldings } from '../datasources/tables/accounts.ts';
import { auditFigures } from '../datasources/tables/history.ts';
import { pageFacts } from '../datasources/tables/pages.ts';
import { domainChanges, domainChecks } from '../datasources/tables/results.ts';
import { domainWork } from '../datasources/tables/work.ts';
import type { Versions } from '../model/clock.ts';
import { METRICS } from '../model/metrics.ts';
import { LANES } from '../model/scan.ts';
import { targetOf } from '../model/target.ts';
import { type ListedAudit, removeAudit } from './audit-removal.ts';
import { yearsOf } from './history.ts';

interface Parts {
  store: Store;
  versions: Versions;
}

export function isForgotten(
  row: { is_tracked: boolean | null; named_at: Date | null } | null,
  before: number,
): boolean {
  return row !== null && !row.is_tracked && (row.named_at?.getTime() ?? 0) < before;
}

/** Work rows are only ever replaced, so one goes by expiring. False when the page has work. */
async function expireWork(store: Store, target: string, version: number): Promise<boolean> {
  for (const lane of LANES) {
    const key = { domain: target, lane };
    const work = await getRow(store, domainWork, key);
    if (work === null) continue;
    if (work.refresh_hours !== null || work.requests.length > 0) return false;
    const values = { revision: `removed-${version}` };
    if (!(await store.compareAndSet(domainWork, key, work.revision, values, 1))) return false;
  }
  return true;
}

/**
 * Deletes all that is kept on a page that its user has neither tracked nor asked for since `before`, and gives
 * its audits; null if it is in use. The row that names the page goes last, so a rerun finishes the job.
 */
export async function removePage(
  parts: Parts,
  target: string,
  before: number,
): Promise<ListedAudit[] | null> {
  const { store, versions } = parts;
  // Taken before the read, so that whatever a returning user writes from now on outlives the deletes.
  const version = versions.next();
  const now = version / 1000;
  if (!isForgotten(await getRow(store, pageFacts, { target }, ['is_tracked', 'named_at']), before))
    return null;
  if (!(await expireWork(store, target, version))) return null;

  const removed: ListedAudit[] = [];
  const checks = await Array.fromAsync(rowsOf(store, domainChecks, { domain: target }));
  for (const year of yearsOf(0, now)) {
    for (const scanner of new Set([...Object.keys(METRICS), ...checks.map((check) => check.scanner)])) {
      for await (const audit of rowsOf(store, auditFigures, { target, scanner, year })) {
        if (audit.at.getTime() >= now) break;
        await removeAudit(parts, audit);
        removed.push(audit);
      }
    }
    for await (const change of rowsOf(store, domainChanges, { domain: target, year }))
      await store.delete(domainChanges, change, version);
  }
  for (const { scanner } of checks) await store.delete(domainChecks, { domain: target, scanner }, version);
  const { page: name, userId: uid } = targetOf(target);
  if (name !== null && uid !== null)
    for (const year of yearsOf(0, now))
      await store.delete(userHoldings, { uid, kind: 'page', year, name }, version);
  await store.delete(pageFacts, { target }, version);
  return removed;
}
