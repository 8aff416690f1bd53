import { type ListedAudit, removeAudit, removeFiles } from '../../core/audit-removal.ts';
import { AuditHistory } from '../../core/history.ts';
import { auditFigures } from '../../datasources/tables/history.ts';
import { DAY_MS } from '../../model/clock.ts';
import type { Job, JobParts } from './job.ts';

async function expire(parts: JobParts, audit: ListedAudit, isTracked: boolean): Promise<void> {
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
  if (later.length > 0) await (goesWhole ? removeAudit : removeFiles)(parts, audit);
}

/** Removes old files and audits, but never a scanner's newest: the current facts rest on it. */
export const retention: Job = {
  name: 'retention',
  everyMs: DAY_MS,
  async step(parts, cursor) {
    const page = await parts.store.scan(auditFigures, { cursor, limit: 1000, columns: ['files'] });
    const targets = [...new Set(page.rows.map(({ target }) => target))];
    const work = await parts.queue.read(targets);
    const tracked = new Set(
      targets.filter((_, index) => work[index]?.some((row) => row.work.refresh_hours !== null)),
    );
    for (const audit of page.rows) await expire(parts, audit, tracked.has(audit.target));
    return page.cursor;
  },
};
