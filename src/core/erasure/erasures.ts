import { randomBytes } from 'node:crypto';
import { getRow, updateRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { domains } from '../../datasources/tables/discovery.ts';
import { domainsProcessed, factsKey } from '../../datasources/tables/domains-processed.ts';
import { domainSearch } from '../../datasources/tables/results.ts';
import { erasureRevisions, erasures } from '../../datasources/tables/shortlists.ts';
import type { Row } from '../../datasources/tables/table.ts';
import { domainWork } from '../../datasources/tables/work.ts';
import type { Viewer } from '../../model/account.ts';
import type { Clock, Versions } from '../../model/clock.ts';
import { parseDomainName, splitName } from '../../model/domain-name.ts';
import {
  ERASE_JOB,
  type Erasure,
  type ErasureKind,
  type ErasureRequest,
  MAX_ERASURES,
} from '../../model/erasure.ts';
import { Refusal } from '../../model/errors.ts';
import type { Page, PageRequest } from '../../model/page.ts';
import { LANES } from '../../model/scan.ts';
import { requireAdmin, requireWriter } from '../access.ts';
import { cleanEmail } from '../input.ts';
import { Paging } from '../paging.ts';
import { wakeJob } from '../wake-job.ts';
import { erasedIn, ERASURE_LIST, hashOfEmail } from './erased.ts';
import { removeRow } from './remove-row.ts';

interface Parts {
  store: Store;
  clock: Clock;
  versions: Versions;
}

function toErasure({ subject, kind, state, erased_at }: Omit<Row<typeof erasures>, 'list'>): Erasure[] {
  if (kind === null || state === null || erased_at === null) return [];
  return [{ kind, domain: kind === 'DOMAIN' ? subject : null, state, erasedAt: erased_at }];
}

/** Admins' erasures. The store's guard keeps what is erased out, and the job `erase` removes what was there. */
export class Erasures {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Erasing something again looks through the tables again. */
  async erase(viewer: Viewer, request: ErasureRequest): Promise<Erasure> {
    const { store, clock, versions } = this.#parts;
    const { kind, subject } = await this.#subjectOf(viewer, request);
    const key = { ...ERASURE_LIST, subject };
    const erasedAt = (await getRow(store, erasures, key))?.erased_at;
    if (!erasedAt && (await store.countPartition(erasures, ERASURE_LIST)) >= MAX_ERASURES)
      throw new Refusal('LIMIT_EXCEEDED', `There can be up to ${MAX_ERASURES} erasures.`);
    const values = { kind, state: 'WAITING' as const, erased_at: erasedAt ?? new Date(clock.now()) };
    await store.patch(erasures, key, values, { version: versions.next() });
    await this.announce();
    if (kind === 'DOMAIN') await this.#hide(subject);
    await wakeJob(store, ERASE_JOB);
    return toErasure({ subject, ...values })[0] as Erasure;
  }

  /** Nothing that was removed comes back, but it can be found anew. */
  async lift(viewer: Viewer, request: ErasureRequest): Promise<Erasure> {
    const { store, versions } = this.#parts;
    const { kind, subject } = await this.#subjectOf(viewer, request);
    const key = { ...ERASURE_LIST, subject };
    const row = await getRow(store, erasures, key);
    const [erasure] = row ? toErasure({ subject, ...row }) : [];
    if (erasure) await store.delete(erasures, key, versions.next());
    await this.announce();
    if (erasure) return erasure;
    throw new Refusal(
      'NOT_FOUND',
      `There is no erasure of ${kind === 'DOMAIN' ? subject : 'this address'}.`,
      ['input'],
    );
  }

  async list(viewer: Viewer, request: PageRequest): Promise<Page<Erasure>> {
    requireAdmin(viewer);
    const paging = new Paging('erasures', request);
    const options = { limit: paging.limit + 1, after: paging.after && { subject: paging.after[0] } };
    const rows = await this.#parts.store.range(erasures, ERASURE_LIST, options);
    const page = paging.page(rows, ({ subject }) => [subject, null]);
    return { ...page, nodes: page.nodes.flatMap(toErasure) };
  }

  /** Makes every process read the erasures again, and this one at once. */
  async announce(): Promise<void> {
    await updateRow(this.#parts.store, erasureRevisions, ERASURE_LIST, (row) => row);
    await erasedIn(this.#parts.store, 0);
  }

  /** Takes the domain out of searches and schedules without waiting for the job. */
  async #hide(name: string): Promise<void> {
    await Promise.all([
      ...LANES.map((lane) => removeRow(this.#parts, domainWork, { domain: name, lane })),
      removeRow(this.#parts, domainSearch, { name }),
      removeRow(this.#parts, domainsProcessed, factsKey(splitName(name))),
      removeRow(this.#parts, domains, { domain: name }),
    ]);
  }

  async #subjectOf(
    viewer: Viewer,
    { domain, email }: ErasureRequest,
  ): Promise<{ kind: ErasureKind; subject: string }> {
    requireWriter(viewer);
    requireAdmin(viewer);
    if ((typeof domain === 'string') === (typeof email === 'string'))
      throw new Refusal('INVALID', 'Give either a domain or an email address.', ['input']);
    const row = await updateRow(this.#parts.store, erasureRevisions, ERASURE_LIST, (held) =>
      held ? null : { hash_key: randomBytes(32).toString('base64url') },
    );
    if (!row?.hash_key) throw new Error('The store holds no key for erasures');
    if (typeof domain === 'string')
      return { kind: 'DOMAIN', subject: parseDomainName(domain, ['input', 'domain']).name };
    const address = cleanEmail((email ?? '').replace(/^\s*mailto:/i, ''), ['input', 'email']);
    return { kind: 'EMAIL', subject: hashOfEmail(row.hash_key, address) };
  }
}
