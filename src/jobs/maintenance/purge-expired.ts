import { HOUR_MS } from '../../model/clock.ts';
import type { Job } from '../background/job.ts';

const purgeExpired: Job = {
  name: 'purge-expired',
  kind: 'JOB',
  description: 'Reclaims the space of expired rows on SQLite. Cassandra does so itself.',
  everyMs: HOUR_MS,
  run: ({ store }) => store.purge(),
};

export default purgeExpired;
