import type { Lane } from '../../model/scan.ts';
import { PRIORITIES, type Priority } from '../../model/work.ts';
import type { Backlog } from '../../model/workers.ts';
import { domainWork } from '../../datasources/tables/work.ts';
import { DueReader, type IndexParts } from './due-index.ts';
import { isLeased, type Schedule } from './schedule.ts';

const MAX_HINTS = 20_000;
const ROWS_PER_READ = 500;

async function backlogOf(
  parts: IndexParts,
  schedule: Schedule,
  lane: Lane,
  priority: Priority,
): Promise<Backlog> {
  const hintedAt = new Map<string, number[]>();
  const isExact = await new DueReader(parts, lane, priority).read(MAX_HINTS, ({ domain, dueAt }) =>
    hintedAt.set(domain, [...(hintedAt.get(domain) ?? []), dueAt.getTime()]),
  );
  const keys = [...hintedAt.keys()].map((domain) => ({ domain, lane }));
  const backlog = { priority, waiting: 0, isExact, lagSeconds: 0 };
  // Many hints are spent. The work rows tell which.
  for (let start = 0; start < keys.length; start += ROWS_PER_READ) {
    const some = keys.slice(start, start + ROWS_PER_READ);
    const rows = await parts.store.getMany(domainWork, some);
    const now = parts.clock.now();
    for (const [index, { domain }] of some.entries()) {
      const work = rows[index];
      if (!work || isLeased(work, now)) continue;
      const next = schedule.nextHint(domain, lane, work, now);
      if (next?.priority !== priority || next.dueAt.getTime() > now) continue;
      const unspent = hintedAt.get(domain)?.filter((time) => time >= (work.claimed_at?.getTime() ?? 0));
      backlog.waiting++;
      backlog.lagSeconds = Math.max(backlog.lagSeconds, (now - Math.min(now, ...(unspent ?? []))) / 1000);
    }
  }
  return backlog;
}

/** What is due and unclaimed, read from the store, so that it holds when no process runs the lane. */
export function readBacklog(parts: IndexParts, schedule: Schedule, lane: Lane): Promise<Backlog[]> {
  return Promise.all(PRIORITIES.map((priority) => backlogOf(parts, schedule, lane, priority)));
}
