import { domainsProcessed } from '../../datasources/tables/domains-processed.ts';
import { userDomainPrefs } from '../../datasources/tables/profiles.ts';
import type { DomainName } from '../../model/domain-name.ts';
import { quote, Refusal } from '../../model/errors.ts';
import type { Job, JobRun } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';
import { type Move, moveFacts, movePrefs } from './dedupe/move-rows.ts';
import { repairName, type SplitName } from './dedupe/repair-name.ts';

const KEYS_ONLY = { limit: 500, columns: [] };

/** One row at a time, since several can stand for the same name. */
async function repairRows<K extends SplitName>(
  run: JobRun,
  table: string,
  keys: K[],
  move: (run: JobRun, from: K, domain: DomainName) => Promise<Move | null>,
): Promise<void> {
  for (const key of keys) {
    run.signal.throwIfAborted();
    const tell = (outcome: string, detail: string): void => {
      run.count(outcome);
      run.report(`${table} ${quote(key.domain)} + ${quote(key.tld)}: ${detail}`);
    };
    try {
      const domain = repairName(key);
      if (domain.label === key.domain && domain.tld === key.tld) continue;
      const moved = await move(run, key, domain);
      if (moved === null) continue;
      const outcome = moved.isMerged ? 'merged' : 'moved';
      const differing = moved.conflicts.length > 0 ? ` They differ in ${moved.conflicts.join(', ')}.` : '';
      tell(outcome, `${run.isDryRun ? 'would be ' : ''}${outcome} into ${domain.name}.${differing}`);
    } catch (error) {
      if (error instanceof Refusal) tell('left-alone', `left alone. ${error.message}`);
      // Another tool's cell that does not fit its column must not hold up the rows after it.
      else if (error instanceof SyntaxError || error instanceof TypeError)
        tell('left-alone', `left alone. A value cannot be read: ${error.message}`);
      else throw error;
    }
  }
  run.count('rows', keys.length);
}

const dedupe: Job = {
  name: 'dedupe',
  kind: 'JOB',
  description: 'Repairs misspelt keys in domains_processed and user_domain_prefs, merging their rows.',
  everyMs: null,
  hasDryRun: true,
  async run(run) {
    await walkTable(run, domainsProcessed, KEYS_ONLY, (keys) =>
      repairRows(run, domainsProcessed.name, keys, moveFacts),
    );
    await walkTable(run, userDomainPrefs, KEYS_ONLY, (keys) =>
      repairRows(run, userDomainPrefs.name, keys, movePrefs),
    );
  },
};

export default dedupe;
