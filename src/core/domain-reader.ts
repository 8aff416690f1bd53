import type { Store } from '../datasources/store/store.ts';
import { dnsRecords, domains } from '../datasources/tables/discovery.ts';
import {
  type DomainFacts,
  domainsProcessed,
  type FactColumn,
  factsKey,
} from '../datasources/tables/domains-processed.ts';
import { domainChecks } from '../datasources/tables/results.ts';
import type { Viewer } from '../model/account.ts';
import { type DomainName, parseDomainName } from '../model/domain-name.ts';
import { quote, Refusal } from '../model/errors.ts';
import { DNS_RECORD_TYPES, type DnsHistoryEntry, type DnsRecord } from '../model/findings.ts';
import type { Check } from '../model/outcome.ts';
import type { Page, PageRequest } from '../model/page.ts';
import { scannersFor } from '../model/scan.ts';
import { isPageId } from '../model/target.ts';
import { isAdmin } from './access.ts';
import { Paging } from './paging.ts';
import type { Runner } from './runner.ts';
import type { Tracking } from './tracking.ts';
import type { Updates } from './updates.ts';

export {
  type DomainFacts,
  type FactColumn,
  type FactOwner,
  FOUND_AT,
} from '../datasources/tables/domains-processed.ts';

export interface Sighting {
  source: string | null;
  firstSeenAt: Date | null;
  certificateSeenAt: Date | null;
}

const MAX_CHECKS = 100;

/** Reads what is known of domains. Past `find`, callers pass only domains that the viewer may see. */
export class DomainReader {
  readonly #parts: { store: Store; tracking: Tracking; runner: Runner; updates: Updates };

  constructor(parts: { store: Store; tracking: Tracking; runner: Runner; updates: Updates }) {
    this.#parts = parts;
  }

  /** Null when we hold nothing on the name, or the viewer's key does not reach it. */
  async find(viewer: Viewer, pasted: string): Promise<DomainName | null> {
    const domain = parseDomainName(pasted, ['name']);
    const [held] =
      viewer.group === null
        ? await this.facts([domain], [])
        : await this.#parts.tracking.getMany(viewer, [domain.name]);
    return held ? domain : null;
  }

  facts(
    names: readonly DomainName[],
    columns: readonly FactColumn[],
  ): Promise<(Partial<DomainFacts> | null)[]> {
    return this.#parts.store.getMany(domainsProcessed, names.map(factsKey), columns);
  }

  /** For each target, a check for each of its scanners, whether or not it has run. */
  async checks(names: readonly string[]): Promise<Check[][]> {
    const { store, runner } = this.#parts;
    const partitions = await store.getPartitions(
      domainChecks,
      names.map((domain) => ({ domain })),
      MAX_CHECKS,
    );
    return names.map((domain, index) =>
      scannersFor(runner.scanners, domain).map(({ name: scanner }) => {
        const row = partitions[index]?.find((candidate) => candidate.scanner === scanner);
        return {
          domain,
          scanner,
          outcome: row?.outcome ?? null,
          reasonCode: row?.reason_code ?? null,
          reason: row?.reason ?? null,
          checkedAt: row?.checked_at ?? null,
          succeededAt: row?.succeeded_at ?? null,
        };
      }),
    );
  }

  /** Empty for those who neither watch the domain nor are admins: a schedule would tell what others track. */
  async nextDue(viewer: Viewer, names: readonly string[]): Promise<Map<string, Date>[]> {
    const isInsider = await this.#isInsider(viewer, names);
    return (await this.#parts.runner.nextDue(names)).map((times, index) =>
      isInsider[index] || isPageId(names[index] ?? '') ? times : new Map<string, Date>(),
    );
  }

  /** That a user brought the name, and when, is told only to its watchers and to admins. */
  async sightings(viewer: Viewer, names: readonly string[]): Promise<(Sighting | null)[]> {
    const keys = names.map((domain) => ({ domain }));
    const rows = await this.#parts.store.getMany(domains, keys, [
      'source',
      'created_at',
      'first_certstream_seen',
    ]);
    const isInsider = await this.#isInsider(viewer, names);
    return rows.map((row, index) => {
      const told = row?.source !== 'user' || isInsider[index] ? row : null;
      return (
        row && {
          source: told?.source ?? null,
          firstSeenAt: told?.created_at ?? null,
          certificateSeenAt: row.first_certstream_seen,
        }
      );
    });
  }

  /** In the table's order: by value, then by time. */
  async dnsHistory(domain: string, typeName: string, request: PageRequest): Promise<Page<DnsHistoryEntry>> {
    const type = typeName.trim().toUpperCase() as DnsRecord['type'];
    if (!DNS_RECORD_TYPES.includes(type)) {
      throw new Refusal(
        'INVALID',
        `type must be one of ${DNS_RECORD_TYPES.join(', ')}, not ${quote(typeName)}.`,
        ['type'],
      );
    }
    const paging = new Paging(['dns', domain, type], request);
    // The place's text may not be empty, and a TXT value may.
    const after = paging.after && {
      record_value: paging.after[0].slice(1),
      scan_date: new Date(paging.after[1] ?? 0),
    };
    const rows = await this.#parts.store.range(
      dnsRecords,
      { domain, record_type: type },
      { limit: paging.limit + 1, after },
    );
    const entries = rows.map((row) => ({
      type,
      value: row.record_value,
      ttl: row.ttl,
      at: row.scan_date,
      removed: row.removed ?? false,
    }));
    return paging.page(entries, ({ value, at }) => [`=${value}`, at.getTime()]);
  }

  /** Yields the domain now, and again after each scanner's attempt on it. */
  async watch(viewer: Viewer, pasted: string): Promise<AsyncIterableIterator<{ domain: DomainName }>> {
    const read = async (): Promise<{ domain: DomainName; checks: Check[][] }> => {
      const domain = await this.find(viewer, pasted);
      if (domain === null)
        throw new Refusal('NOT_FOUND', `Nothing is known of ${quote(pasted)}. Track or scan it first.`, [
          'name',
        ]);
      return { domain, checks: await this.checks([domain.name]) };
    };
    const { domain } = await read();
    return this.#parts.updates.watch(`domain:${domain.name}`, read, () => false);
  }

  async #isInsider(viewer: Viewer, names: readonly string[]): Promise<boolean[]> {
    return isAdmin(viewer)
      ? names.map(() => true)
      : (await this.#parts.tracking.getMany(viewer, names)).map(Boolean);
  }
}
