import { createHmac } from 'node:crypto';
import { canonicalEmail } from '../../analysis/redact-emails.ts';
import { getRow, rowsOf } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { erasureRevisions, erasures } from '../../datasources/tables/shortlists.ts';
import { splitName } from '../../model/domain-name.ts';
import { Refusal } from '../../model/errors.ts';

export const ERASURE_LIST = { list: 'all' };
/** How long a process goes by what it last read. */
export const ERASED_FRESH_MS = 1000;

export function hashOfEmail(key: string, address: string): string {
  return createHmac('sha256', key).update(canonicalEmail(address)).digest('base64url');
}

/** What admins have erased, as of one moment. */
export class Erased {
  readonly domains = new Set<string>();
  readonly emailHashes = new Set<string>();
  /** Whether the tables may still hold something of them. */
  isPending = false;
  readonly #hashKey: string;

  constructor(hashKey: string) {
    this.#hashKey = hashKey;
  }

  /** An erasure covers subdomains, but not other people's sites under a private suffix such as github.io. */
  hasDomain(name: string): boolean {
    if (this.domains.size === 0) return false;
    if (this.domains.has(name)) return true;
    for (let dot = name.indexOf('.'); dot !== -1; dot = name.indexOf('.', dot + 1)) {
      const above = name.slice(dot + 1);
      if (this.domains.has(above)) return above.length >= (splitName(name).parent ?? name).length;
    }
    return false;
  }

  readonly hasEmail = (text: string): boolean =>
    this.emailHashes.size > 0 && text.includes('@') && this.emailHashes.has(hashOfEmail(this.#hashKey, text));

  /** Null when the name may be used. */
  refusalOf(name: string, field: string[] | null = null): Refusal | null {
    if (!this.hasDomain(name)) return null;
    return new Refusal(
      'FORBIDDEN',
      `${name} was erased by an admin, so nothing about it can be stored.`,
      field,
    );
  }
}

interface Reading {
  at: number;
  result: Promise<{ revision: string | null; erased: Erased }>;
}

const readings = new WeakMap<Store, Reading>();

async function read(store: Store, last: Reading | undefined): Reading['result'] {
  const row = await getRow(store, erasureRevisions, ERASURE_LIST);
  const known = await last?.result.catch(() => null);
  const revision = row?.revision ?? null;
  if (known?.revision === revision) return known;
  const erased = new Erased(row?.hash_key ?? '');
  for await (const { subject, kind, state } of rowsOf(store, erasures, ERASURE_LIST)) {
    if (kind === null) continue;
    (kind === 'DOMAIN' ? erased.domains : erased.emailHashes).add(subject);
    erased.isPending ||= state !== 'REMOVED';
  }
  return { revision, erased };
}

/** Costs one read a second at most, so every write can ask. */
export async function erasedIn(store: Store, freshMs = ERASED_FRESH_MS): Promise<Erased> {
  let reading = readings.get(store);
  if (reading === undefined || performance.now() - reading.at >= freshMs) {
    const next: Reading = { at: performance.now(), result: read(store, reading) };
    next.result.catch(() => (next.at = -Infinity));
    readings.set(store, (reading = next));
  }
  return (await reading.result).erased;
}
