import { domainWork } from '../../datasources/tables/work.ts';
import { DAY_MS } from '../../model/clock.ts';
import type { Job } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';

const healDueIndex: Job = {
  name: 'heal-due-index',
  kind: 'JOB',
  description: 'Writes the entries of the due index that a crash or a changed floor left out.',
  everyMs: DAY_MS,
  run: (run) =>
    walkTable(run, domainWork, { limit: 200 }, async (rows) => {
      await Promise.all(rows.map((row) => run.queue.hint(row.domain, row.lane, row)));
      run.count('rows', rows.length);
    }),
};

export default healDueIndex;
