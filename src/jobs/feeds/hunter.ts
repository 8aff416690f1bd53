import { domains } from '../../datasources/tables/discovery.ts';
import {
  hunterLinks,
  LINKS_BUCKET_MS,
  LINKS_TTL_SECONDS,
  LINKS_WAIT_MS,
  linksBucket,
} from '../../datasources/tables/hunter.ts';
import type { Row } from '../../datasources/tables/table.ts';
import { MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import type { Job, JobRun } from '../background/job.ts';
import { admitWithinBudget, whySpent } from './hunter/budget.ts';

type Links = Row<typeof hunterLinks>;

const PAGES_AT_ONCE = 100;
// A row can land behind the reader, by a slow write or a slow clock, so a second reader follows this far back.
const SETTLE_MS = 10 * MINUTE_MS;

/** False when the budget ran out first. The rows then stay, and what was admitted of them is a repeat next time. */
async function take(run: JobRun, rows: Links[]): Promise<boolean> {
  const { store, versions, settings } = run;
  const keys = rows.map(({ domain }) => ({ domain }));
  const records = await store.getMany(domains, keys, ['source', 'depth']);
  // Without a source, its own admission is not over and its depth is not known: the second reader takes it.
  const pages = rows.flatMap((row, index) =>
    records[index]?.source ? [{ ...row, depth: (records[index].depth ?? 0) + 1 }] : [],
  );
  const sightings = pages
    .filter(({ depth }) => depth <= settings.hunter.maxDepth)
    .flatMap(({ hosts, found_at, depth }) => hosts.map((host) => ({ host, seenAt: found_at, depth })));
  if (!(await admitWithinBudget(run, sightings))) return false;
  const options = { version: versions.next(), ttlSeconds: LINKS_TTL_SECONDS };
  await Promise.all(
    pages.map(({ bucket, found_at, domain }) =>
      store.patch(hunterLinks, { bucket, found_at, domain }, { hosts: [] }, options),
    ),
  );
  run.count('pages', pages.length);
  return true;
}

/** Takes the links noted from the reader's saved time up to `until`. False when the budget stopped it. */
async function read(run: JobRun, reader: 'newest' | 'settled', until: number): Promise<boolean> {
  const { store, clock, signal } = run;
  const from = Math.max(Number(run.cursor[reader] ?? 0), clock.now() - LINKS_WAIT_MS);
  let after = { found_at: new Date(from), domain: '' };
  for (let bucket = linksBucket(from); bucket * LINKS_BUCKET_MS <= until;) {
    signal.throwIfAborted();
    const page = await store.range(hunterLinks, { bucket }, { limit: PAGES_AT_ONCE, after });
    const rows = page.filter(({ found_at }) => found_at.getTime() <= until);
    const waiting = rows.filter(({ hosts }) => hosts.length > 0);
    after = rows.at(-1) ?? after;
    if (waiting[0]) {
      run.setLag(clock.now() - waiting[0].found_at.getTime());
      if (whySpent(run) !== null || !(await take(run, waiting))) return false;
      await run.save({ [reader]: String(after.found_at.getTime()) });
    }
    if (rows.length < PAGES_AT_ONCE) bucket++;
  }
  await run.save({ [reader]: String(until) });
  return true;
}

const hunter: Job = {
  name: 'hunter',
  kind: 'FEED',
  description: 'Admits the domains that scanned home pages link to, within a depth and a daily budget.',
  everyMs: 5 * SECOND_MS,
  off: ({ hunter }) => (hunter.isOn ? null : 'Set BLUEFROG_HUNTER=true to turn it on.'),
  async run(run) {
    const now = run.clock.now();
    if ((await read(run, 'settled', now - SETTLE_MS)) && (await read(run, 'newest', now))) run.setLag(0);
    const spent = whySpent(run);
    if (spent !== null) run.report(`${spent} Links wait for tomorrow.`);
  },
};

export default hunter;
