import { objectionTo } from '../../core/discovery/rules.ts';
import { EVERYONE } from '../../core/intake.ts';
import { certstreamDomains, domains } from '../../datasources/tables/discovery.ts';
import { domainsProcessed, factsKey } from '../../datasources/tables/domains-processed.ts';
import { domainSearch } from '../../datasources/tables/results.ts';
import type { HostSighting } from '../../model/discovery.ts';
import { type DomainName, tryParseDomainName } from '../../model/domain-name.ts';
import { quote } from '../../model/errors.ts';
import { waitForRoom } from '../background/hand-over.ts';
import type { Job, JobRun } from '../background/job.ts';
import { walkTable } from '../background/walk-table.ts';
import { originCells } from './projection/cells.ts';

const ROWS_AT_ONCE = 500;
// No name is older. An earlier time is a zero, or seconds where milliseconds belong.
const FIRST_DOMAIN_MS = Date.UTC(1985, 0);

interface DomainsRow {
  domain: string;
  source: string | null;
  created_at: Date | null;
}

function sighting(host: string, ...times: (Date | null)[]): HostSighting {
  return { host, seenAt: times.find((time) => Number(time) >= FIRST_DOMAIN_MS) ?? undefined };
}

function refuse(run: JobRun, table: string, host: string, why: { reason: string; message: string }): void {
  run.count(`refused-${why.reason}`);
  run.report(`${table} ${quote(host)}: ${why.message}`);
}

async function admit(run: JobRun, table: string, sightings: HostSighting[]): Promise<void> {
  if (sightings.length === 0) return;
  await waitForRoom(run);
  const { admitted, repeats, refused } = await run.core.discovery.admit('etl', sightings);
  run.count('admitted', admitted.length);
  run.count('repeats', repeats);
  for (const refusal of refused) refuse(run, table, sightings[refusal.index]?.host ?? '', refusal);
}

/** The intake takes a row with a `source` for one of its own, so these lack the rest. The search row goes last. */
async function adopt(run: JobRun, names: DomainName[]): Promise<void> {
  const { store, versions, settings, core } = run;
  const wanted = names.filter((domain) => {
    const objection = objectionTo(domain, settings.discovery);
    if (objection) refuse(run, domains.name, domain.name, objection);
    return !objection;
  });
  if (wanted.length === 0) return;
  await waitForRoom(run);
  const version = versions.next();
  const rows = wanted.map((domain) => ({ key: factsKey(domain), values: {}, version }));
  await store.mergeMany(domainsProcessed, rows);
  await core.discovery.backlog.append(wanted.map(({ name }) => name));
  const records = await store.getMany(
    domains,
    wanted.map(({ name }) => ({ domain: name })),
  );
  await store.mergeMany(
    domainSearch,
    wanted.map((domain, index) => ({
      key: { name: domain.name },
      values: { ...originCells(domain, records[index]), audience: [EVERYONE] },
      version,
    })),
  );
  run.count('admitted', wanted.length);
}

async function takeDomains(run: JobRun, rows: DomainsRow[]): Promise<void> {
  const parsed = rows.map((row) => {
    const name = tryParseDomainName(row.domain);
    return { ...row, clean: name?.name === row.domain ? name : null };
  });
  const keys = parsed.flatMap(({ clean }) => (clean ? { name: clean.name } : []));
  const projected = await run.store.getMany(domainSearch, keys, ['tld']);
  const held = new Set(keys.filter((_, index) => projected[index]?.tld).map(({ name }) => name));

  const sightings: HostSighting[] = [];
  const sourced: DomainName[] = [];
  for (const { domain, source, created_at, clean } of parsed) {
    // A subdomain that we hold was named by a user, and must not show among its parent's.
    if (held.has(domain) && (source || clean?.parent)) run.count('repeats');
    else if (source && clean?.parent === null) sourced.push(clean);
    else sightings.push(sighting(domain, created_at));
  }
  await adopt(run, sourced);
  await admit(run, domains.name, sightings);
}

const etl: Job = {
  name: 'etl',
  kind: 'JOB',
  description: 'Admits the hosts that other tools wrote to certstream_domains and domains.',
  everyMs: null,
  async run(run) {
    // This table goes first, or the rows that the other adds to it would be read again.
    await walkTable(run, domains, { limit: ROWS_AT_ONCE, columns: ['source', 'created_at'] }, (rows) =>
      takeDomains(run, rows),
    );
    await walkTable(run, certstreamDomains, { limit: ROWS_AT_ONCE }, (rows) =>
      admit(
        run,
        certstreamDomains.name,
        rows.map((row) => ({ ...sighting(row.domain, row.first_seen, row.cert_seen_at), isCertified: true })),
      ),
    );
  },
};

export default etl;
