import type { Merge, Store } from '../../datasources/store/store.ts';
import { certstreamDomains, DOMAIN_STATUS, domains } from '../../datasources/tables/discovery.ts';
import { domainsProcessed, factsKey } from '../../datasources/tables/domains-processed.ts';
import { domainSearch } from '../../datasources/tables/results.ts';
import type { ColumnName, Table, Values } from '../../datasources/tables/table.ts';
import { DAY_MS, type Version, type Versions } from '../../model/clock.ts';
import { DISCOVERY_SOURCES, type DiscoverySource } from '../../model/discovery.ts';
import type { Settings } from '../../model/settings.ts';
import { EVERYONE, nameCells } from '../intake.ts';
import type { Candidate } from './candidates.ts';

export const RECORD_COLUMNS = ['source', 'created_at', 'first_certstream_seen', 'depth', 'status'] as const;

/** A candidate with its row of `domains`. Other tools write such rows too, but without a `source`. */
export interface Entry extends Candidate {
  record: Pick<Values<typeof domains>, (typeof RECORD_COLUMNS)[number]> | null;
}

export interface RowParts {
  settings: Settings;
  store: Store;
  versions: Versions;
}

const LAST_TIME_MS = 2 ** 43;

export function isHeld({ record }: Entry): boolean {
  return Boolean(record?.source);
}

function isCertificate(source: DiscoverySource): boolean {
  return source === 'certstream' || source === 'ct-log';
}

/**
 * Falls as time goes on, so that of two processes that both find a name new, the earlier sighting wins.
 * It lies before 1975, and so loses to every ordinary write.
 */
function earliestWins(time: number, source: DiscoverySource): Version {
  return (LAST_TIME_MS - time) * 16 + DISCOVERY_SOURCES.indexOf(source);
}

/** A delete outranks `earliestWins` for days, so a row that has not appeared is written again at `version`. */
async function mergePastDeletes<T extends Table>(
  store: Store,
  table: T,
  column: ColumnName<T>,
  rows: Merge<T>[],
  version: Version,
): Promise<void> {
  await store.mergeMany(table, rows);
  const weak = rows.filter((row) => row.version < version);
  const stored = await store.getMany(
    table,
    weak.map(({ key }) => key),
    [column],
  );
  const lost = weak.flatMap((row, index) => (stored[index] ? [] : [{ ...row, version }]));
  if (lost.length > 0) await store.mergeMany(table, lost);
}

/** The rows of `domains_processed`, with the subdomains that there is room for. */
export async function writeFacts({ settings, store, versions }: RowParts, entries: Entry[]): Promise<void> {
  const touched = entries.filter((entry) => !isHeld(entry) || entry.subdomains.length > 0);
  const withSubdomains = touched.filter(({ subdomains }) => subdomains.length > 0);
  const keys = withSubdomains.map(({ domain }) => factsKey(domain));
  const stored = await store.getMany(domainsProcessed, keys, ['user_managed', 'raw_subdomains']);
  const facts = new Map(withSubdomains.map((entry, index) => [entry, stored[index]]));
  const { maxSubdomains, maxTrackedSubdomains } = settings.discovery;
  const version = versions.next();

  const rows = touched.flatMap((entry): Merge<typeof domainsProcessed>[] => {
    const { domain, subdomains } = entry;
    const key = factsKey(domain);
    if (subdomains.length === 0) return [{ key, values: {}, version }];
    const kept = new Set(facts.get(entry)?.raw_subdomains);
    const room = (facts.get(entry)?.user_managed ? maxTrackedSubdomains : maxSubdomains) - kept.size;
    const hosts = [...new Set(subdomains).difference(kept)].slice(0, Math.max(0, room));
    if (hosts.length === 0 && isHeld(entry)) return [];
    const prefixes = hosts.map((host) => host.slice(0, -domain.name.length - 1));
    return [{ key, values: { raw_subdomains: hosts, subdomains: prefixes }, version }];
  });
  await store.mergeMany(domainsProcessed, rows);
}

/** The rows of `domain_search`, with the source and time that `writeRecords` is about to give each name. */
export function writeSearchRows(
  { store, versions }: RowParts,
  source: DiscoverySource,
  entries: Entry[],
): Promise<void> {
  const version = versions.next();
  const audience = [EVERYONE];
  const rows = entries.flatMap((entry): Merge<typeof domainSearch>[] => {
    const { domain, record, firstSeen } = entry;
    const key = { name: domain.name };
    const isEarlier = isBefore(firstSeen, record?.created_at);
    const first_seen_at = isEarlier ? new Date(firstSeen) : record?.created_at;
    if (isHeld(entry)) return isEarlier ? [{ key, values: { first_seen_at }, version }] : [];
    return [{ key, values: { ...nameCells(domain), audience, source, first_seen_at }, version }];
  });
  return store.mergeMany(domainSearch, rows);
}

/** `cert_seen_at` moves once a day at most: busy names get thousands of certificates. */
export async function writeCertificateRows(
  { store, versions }: RowParts,
  source: DiscoverySource,
  entries: Entry[],
): Promise<void> {
  if (!isCertificate(source)) return;
  const registrable = entries.filter(({ domain }) => domain.parent === null);
  const keys = registrable.map(({ domain }) => ({ domain: domain.name }));
  const stored = await store.getMany(certstreamDomains, keys);
  const version = versions.next();
  const rows = registrable.flatMap(({ domain, firstSeen, lastSeen }, index) => {
    const row = stored[index];
    const values = {
      ...(isBefore(firstSeen, row?.first_seen) && { first_seen: new Date(firstSeen) }),
      ...(lastSeen - Number(row?.cert_seen_at ?? -Infinity) >= DAY_MS && {
        cert_seen_at: new Date(lastSeen),
      }),
    };
    if (Object.keys(values).length === 0) return [];
    return [
      { key: { domain: domain.name }, values, version: row ? version : earliestWins(firstSeen, source) },
    ];
  });
  await mergePastDeletes(store, certstreamDomains, 'first_seen', rows, version);
}

/** The rows of `domains`. Write them last, because `source` is what says that the rest is in place. */
export function writeRecords(
  { store, versions }: RowParts,
  source: DiscoverySource,
  entries: Entry[],
): Promise<void> {
  const version = versions.next();
  const rows = entries.flatMap((entry): Merge<typeof domains>[] => {
    const { domain, record, firstSeen, depth } = entry;
    const key = { domain: domain.name };
    const at = new Date(firstSeen);
    const values: Partial<Values<typeof domains>> = {};
    if (isBefore(firstSeen, record?.created_at)) values.created_at = at;
    const certifiedAt = isCertificate(source) ? firstSeen : entry.certifiedAt;
    if (certifiedAt !== undefined && isBefore(certifiedAt, record?.first_certstream_seen))
      values.first_certstream_seen = new Date(certifiedAt);
    if (depth !== null && (!isHeld(entry) || depth < (record?.depth ?? 0))) values.depth = depth;

    const later = record && Object.keys(values).length > 0 ? [{ key, values, version }] : [];
    if (isHeld(entry)) return later;
    const first = { ...values, source, status: record?.status ?? DOMAIN_STATUS.new };
    return [...later, { key, values: first, version: earliestWins(firstSeen, source) }];
  });
  return mergePastDeletes(store, domains, 'source', rows, version);
}

function isBefore(time: number, stored: Date | null | undefined): boolean {
  return !stored || time < stored.getTime();
}
