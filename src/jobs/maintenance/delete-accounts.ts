import { actingAs } from '../../core/account-data/holdings.ts';
import { userOfMark } from '../../core/alerts/marks.ts';
import { alertMarks } from '../../datasources/tables/alerts.ts';
import { userDomainPrefs } from '../../datasources/tables/profiles.ts';
import { workDue } from '../../datasources/tables/work.ts';
import { MINUTE_MS } from '../../model/clock.ts';
import { messageOf } from '../../model/errors.ts';
import type { Job, JobRun } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';
import { hintSeconds } from '../runner/due-index.ts';

/** Clears what no list of a user's leads to. One walk serves all the accounts. */
async function sweep(run: JobRun, ids: Set<string>): Promise<void> {
  const { store, clock, versions, core } = run;
  // Left by a crash while a domain was being tracked.
  await walkTable(run, userDomainPrefs, { limit: 1000, columns: [] }, async (watchers) => {
    for (const { uid, domain, tld } of watchers)
      if (ids.has(uid)) await core.tracking.untrack(actingAs(uid), [`${domain}.${tld}`]);
  });
  for (const table of core.accountDeletion.tables) {
    if (table === userDomainPrefs || !('uid' in table.clusteringKey)) continue;
    await walkTable(run, table, { limit: 1000, columns: [] }, async (keys) => {
      for (const key of keys) if (ids.has(key.uid as string)) await core.accountDeletion.eraseRow(table, key);
    });
  }
  await walkTable(run, alertMarks, { limit: 1000, columns: [] }, async (marks) => {
    for (const key of marks)
      if (ids.has(userOfMark(key.subject) ?? '')) await store.delete(alertMarks, key, versions.next());
  });
  await walkTable(run, workDue, { limit: 1000 }, async (hints) => {
    for (const { sponsor, ...key } of hints) {
      if (ids.has(key.domain.split(' ')[1] ?? '')) await store.delete(workDue, key, versions.next());
      // Others may be waiting for the same visit, so the hint stays.
      else if (ids.has(sponsor ?? '')) {
        const options = { version: versions.next(), ttlSeconds: hintSeconds(key.due_at, clock) };
        await store.patch(workDue, key, { sponsor: null }, options);
      }
    }
  });
}

const deleteAccounts: Job = {
  name: 'delete-accounts',
  kind: 'JOB',
  description: 'Erases the data of deleted accounts.',
  everyMs: MINUTE_MS,
  async run(run) {
    const { accountDeletion } = run.core;
    // Once a sweep has begun, no account may join it.
    const isSweeping = run.cursor.sweeping !== undefined;
    for (const deletion of isSweeping ? [] : await accountDeletion.pending()) {
      if (deletion.erased_at) continue;
      // One that fails is tried again at the next run, and holds up no other.
      await accountDeletion.erase(deletion, run.signal).catch((error: unknown) => {
        run.signal.throwIfAborted();
        run.noteError(messageOf(error));
      });
    }
    const erased = (await accountDeletion.pending())
      .filter(({ erased_at }) => erased_at)
      .map(({ uid }) => uid);
    if (erased.length === 0) return;
    await run.save({ sweeping: 'true' });
    await sweep(run, new Set(erased));
    for (const uid of erased) await accountDeletion.finish(uid);
    run.count('accounts', erased.length);
  },
};

export default deleteAccounts;
