import { FIRST_ADMIN } from '../../../core/accounts.ts';
import { MAX_REFRESH_HOURS } from '../../../core/tracking.ts';
import { getRow, rowsOf } from '../../../datasources/store/rows.ts';
import { domainsProcessed, factsKey } from '../../../datasources/tables/domains-processed.ts';
import { userDomainPrefs } from '../../../datasources/tables/profiles.ts';
import { domainChecks } from '../../../datasources/tables/results.ts';
import type { Key } from '../../../datasources/tables/table.ts';
import type { DomainName } from '../../../model/domain-name.ts';
import { Refusal } from '../../../model/errors.ts';
import type { JobRun } from '../../background/job.ts';
import { loadScanners } from '../../catalogue.ts';
import { rebuildProjection, versionBetweenScans } from '../projection/rebuild.ts';
import { mergeFacts } from './merge-facts.ts';
import type { SplitName } from './repair-name.ts';

/** What moving a row came to, or in a dry run would. */
export interface Move {
  /** True when the clean key had a row already. */
  isMerged: boolean;
  conflicts: string[];
}

const scannersOf = ({ settings }: Pick<JobRun, 'settings'>): ReturnType<typeof loadScanners> =>
  loadScanners(settings);

/** The stray row goes last, and merging it twice changes nothing, so a rerun finishes an interrupted move. */
export async function moveFacts(run: JobRun, from: SplitName, domain: DomainName): Promise<Move | null> {
  const { store, isDryRun } = run;
  const key = factsKey(domain);
  const version = isDryRun ? null : await versionBetweenScans(run, domain);
  const [stray, clean] = await store.getMany(domainsProcessed, [from, key]);
  if (!stray) return null;
  const complete = new Set<string>(typeof clean?.user_managed === 'boolean' ? ['tracking'] : []);
  for await (const check of rowsOf(store, domainChecks, { domain: domain.name }))
    if (clean && check.succeeded_at) complete.add(check.scanner);
  const { values, conflicts } = mergeFacts(clean ?? {}, stray, complete);

  if (version !== null) {
    await store.mergeMany(domainsProcessed, [{ key, values, version }]);
    // For its record and its first scan. A subdomain is a user's own, and stays out of the intake.
    if (domain.parent === null) await run.core.discovery.admit('etl', [{ host: domain.name }]);
    await rebuildProjection(run, await run.once(scannersOf), domain, version);
    await store.delete(domainsProcessed, from, version);
  }
  return { isMerged: Boolean(clean), conflicts };
}

/** Tracks the clean name as its user would, so that their list and the schedule follow. */
export async function movePrefs(
  run: JobRun,
  from: Key<typeof userDomainPrefs>,
  domain: DomainName,
): Promise<Move | null> {
  const { store, versions, core } = run;
  if (from.uid === '') throw new Refusal('INVALID', 'It names no user.', null);
  const key = { ...factsKey(domain), uid: from.uid };
  const stray = await getRow(store, userDomainPrefs, from);
  if (stray === null) return null;
  const clean = await getRow(store, userDomainPrefs, key);
  const hours = [clean?.refresh_hours, stray.refresh_hours].find((given) => (given ?? 0) > 0);
  const isStrayLater = Number(stray.last_notification) > Number(clean?.last_notification ?? 0);
  const values = {
    refresh_hours: hours ? Math.min(hours, MAX_REFRESH_HOURS) : null,
    threshold_score_to_notify: clean?.threshold_score_to_notify ?? stray.threshold_score_to_notify,
    ...(isStrayLater && { last_notification: stray.last_notification }),
  };
  const conflicts = (['refresh_hours', 'threshold_score_to_notify'] as const).filter(
    (column) => stray[column] !== null && stray[column] !== values[column],
  );

  if (!run.isDryRun) {
    const threshold = values.threshold_score_to_notify;
    const request = {
      names: [domain.name],
      refreshHours: values.refresh_hours ?? undefined,
      thresholdScoreToNotify: threshold === null ? undefined : Math.max(0, Math.min(threshold, 100)),
    };
    const { refusals } = await core.tracking.track({ ...FIRST_ADMIN, id: from.uid }, request);
    if (refusals[0]) throw refusals[0];
    // An interval that nobody chose goes back to null, so that another stray row can still fill it.
    await store.patch(userDomainPrefs, key, values, { version: versions.next() });
    await store.delete(userDomainPrefs, from, versions.next());
  }
  return { isMerged: clean !== null, conflicts };
}
