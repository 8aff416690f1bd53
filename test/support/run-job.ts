import type { App } from '../../src/app.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';

/** Runs a feed or job to the end of one run, and gives its status with the counts by name. */
export async function runJob(app: App, name: string, isDryRun = false) {
  await app.core.jobs.run(FIRST_ADMIN, name, isDryRun);
  await app.jobs.attendTo(name);
  const status = (await app.core.jobs.list(FIRST_ADMIN)).find((job) => job.name === name)!;
  return { ...status, counts: Object.fromEntries(status.counts.map(({ name, value }) => [name, value])) };
}
