import { type ListedAudit, removeAudit, removeFiles } from '../../core/audit-removal.ts';
import { AuditHistory } from '../../core/history.ts';
import { isForgotten, removePage } from '../../core/page-removal.ts';
import { auditFigures } from '../../datasources/tables/history.ts';
import { pageFacts } from '../../datasources/tables/pages.ts';
import { DAY_MS } from '../../model/clock.ts';
import { splitName } from '../../model/domain-name.ts';
import { isPageId } from '../../model/target.ts';
import type { Job, JobRun } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';

async function expire(parts: JobRun, audit: ListedAudit, isTracked: boolean): Promise<void> {
  const { fileDays, trackedDays, untrackedDays } = parts.settings.retention;
  const isOlderThan = (days: number): boolean =>
    days > 0 && parts.clock.now() - audit.at.getTime() > days * DAY_MS;
  const goesWhole = isOlderThan(isTracked ? trackedDays : untrackedDays);
  if (!goesWhole && !(audit.files.length > 0 && isOlderThan(fileDays))) return;
  const later = await new AuditHistory(parts).times(
    audit.target,
    audit.scanner,
    audit.at.getTime() + 1,
    Infinity,
    1,
  );
  if (later.length === 0) return;
  await (goesWhole ? removeAudit : removeFiles)(parts, audit);
  parts.count('files', audit.files.length);
  if (goesWhole) parts.count('audits');
}

/** Not by their schedules: what is paused has none, and keeps its history. */
async function trackedAmong({ core }: JobRun, targets: string[]): Promise<Set<string>> {
  const [ids, names] = [targets.filter(isPageId), targets.filter((target) => !isPageId(target))];
  const pages = await core.pages.areTracked(ids);
  const domains = await core.domains.facts(names.map(splitName), ['user_managed']);
  return new Set([
    ...ids.filter((_, index) => pages[index]),
    ...names.filter((_, index) => domains[index]?.user_managed),
  ]);
}

function expireAudits(run: JobRun): Promise<void> {
  return walkTable(run, auditFigures, { limit: 1000, columns: ['files'] }, async (audits) => {
    const targets = [...new Set(audits.map(({ target }) => target))];
    const tracked = await trackedAmong(run, targets);
    for (const audit of audits) await expire(run, audit, tracked.has(audit.target));
  });
}

/** Anyone can name any number of URLs, so a page does not keep its newest audit for good, as a domain does. */
async function expirePages(run: JobRun): Promise<void> {
  const { untrackedDays } = run.settings.retention;
  if (untrackedDays === 0) return;
  const before = run.clock.now() - untrackedDays * DAY_MS;
  await walkTable(run, pageFacts, { limit: 200, columns: ['is_tracked', 'named_at'] }, async (pages) => {
    for (const { target } of pages.filter((page) => isForgotten(page, before))) {
      const audits = await removePage(run, target, before);
      if (audits === null) continue;
      run.count('pages');
      run.count('audits', audits.length);
      run.count('files', audits.flatMap(({ files }) => files).length);
    }
  });
}

const retention: Job = {
  name: 'retention',
  kind: 'JOB',
  description:
    "Removes old files and audits, but for a scanner's newest, and pages that are long out of use.",
  everyMs: DAY_MS,
  async run(run) {
    await expireAudits(run);
    await expirePages(run);
  },
};

export default retention;
