import { randomBytes } from 'node:crypto';
import { txtBytes } from '../analysis/zone-text.ts';
import type { DnsClient } from '../datasources/net/dns-client.ts';
import { getRow, updateRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { ownershipProofs, ownershipTokens } from '../datasources/tables/ownership.ts';
import type { Values } from '../datasources/tables/table.ts';
import type { Viewer } from '../model/account.ts';
import type { Clock, Versions } from '../model/clock.ts';
import { parseDomainName } from '../model/domain-name.ts';
import { Refusal } from '../model/errors.ts';
import { ScanFailure } from '../model/outcome.ts';
import type { OwnershipProof, ProofRecord } from '../model/ownership.ts';
import { requireWriter } from './access.ts';

type Proof = Values<typeof ownershipProofs>;

interface Parts {
  store: Store;
  clock: Clock;
  versions: Versions;
  dns: DnsClient;
}

const FIELD = ['domain'];
const MAX_TOKENS_PER_USER = 10_000;
const MAX_NAME_LENGTH = 253;
const LABEL_DIGITS = 16;

/** The record's name is secret too, so that nobody can ask DNS whether a domain has a proof. */
function recordOf(domain: string, secret: string): ProofRecord {
  return {
    recordName: `_bluefrog-${secret.slice(0, LABEL_DIGITS)}.${domain}`,
    recordValue: `bluefrog-verification=${secret.slice(LABEL_DIGITS)}`,
  };
}

/** Throws a ScanFailure when DNS cannot tell. */
export async function isPublished(
  dns: DnsClient,
  domain: string,
  secret: string,
  signal: AbortSignal,
): Promise<boolean> {
  const { recordName, recordValue } = recordOf(domain, secret);
  const { answers } = await dns.query(recordName, 'TXT', signal);
  return answers.some(
    (answer) => answer.type === 'TXT' && txtBytes(answer.data).toString().trim() === recordValue,
  );
}

export function stands<P extends Proof>(proof: P | null | undefined): proof is P & { secret: string } {
  if (!proof?.secret || !proof.verified_at) return false;
  return proof.verified_at.getTime() !== proof.lapsed_verification?.getTime();
}

function describe(domainName: string, secret: string, proof: Proof | null | undefined): OwnershipProof {
  const verifiedAt = proof?.verified_at ?? null;
  const state = stands(proof) ? 'VERIFIED' : verifiedAt ? 'LAPSED' : 'PENDING';
  return { domainName, ...recordOf(domainName, secret), state, verifiedAt };
}

/** Proofs, by a DNS TXT record, that a user controls a name. Each is private to its user, admins included. */
export class Ownership {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The viewer's own. A key confined to a group has none. */
  async getMany(viewer: Viewer, names: readonly string[]): Promise<(OwnershipProof | null)[]> {
    if (viewer.group !== null) return names.map(() => null);
    const { store } = this.#parts;
    const keys = names.map((domain) => ({ uid: viewer.id, domain }));
    const [tokens, proofs] = await Promise.all([
      store.getMany(ownershipTokens, keys, ['secret']),
      store.getMany(ownershipProofs, keys),
    ]);
    return names.map((name, index) => {
      const secret = tokens[index]?.secret;
      return secret ? describe(name, secret, proofs[index]) : null;
    });
  }

  /** Asking again gives the same record. */
  async request(viewer: Viewer, pasted: string): Promise<OwnershipProof> {
    requireWriter(viewer);
    const { store } = this.#parts;
    const key = { uid: viewer.id, domain: parseDomainName(pasted, FIELD).name };
    const fresh = randomBytes(24).toString('hex');
    if (recordOf(key.domain, fresh).recordName.length > MAX_NAME_LENGTH)
      throw new Refusal('INVALID', 'The name is too long to have a record beneath it.', FIELD);
    const token = await updateRow(store, ownershipTokens, key, async (current) => {
      if (current) return null;
      if ((await store.countPartition(ownershipTokens, { uid: viewer.id })) >= MAX_TOKENS_PER_USER)
        throw new Refusal(
          'LIMIT_EXCEEDED',
          `You have tokens for ${MAX_TOKENS_PER_USER} domains already.`,
          FIELD,
        );
      return { secret: fresh };
    });
    return describe(key.domain, token?.secret ?? fresh, await getRow(store, ownershipProofs, key));
  }

  /** Looks for the record now. If it has gone, so does an earlier proof; if DNS cannot tell, that stays. */
  async verify(viewer: Viewer, pasted: string): Promise<OwnershipProof> {
    requireWriter(viewer);
    const { store, dns, clock, versions } = this.#parts;
    const key = { uid: viewer.id, domain: parseDomainName(pasted, FIELD).name };
    const secret = (await getRow(store, ownershipTokens, key))?.secret;
    if (!secret)
      throw new Refusal(
        'NOT_FOUND',
        `You have no token for ${key.domain}. Use ownershipRequest first.`,
        FIELD,
      );

    const isThere = await isPublished(dns, key.domain, secret, new AbortController().signal).catch(
      (error: unknown) => {
        if (!(error instanceof ScanFailure)) throw error;
        throw new Refusal('INVALID', `DNS could not tell, so try again later. ${error.message}`, FIELD);
      },
    );
    if (!isThere) {
      if (await getRow(store, ownershipProofs, key))
        await store.delete(ownershipProofs, key, versions.next());
      const { recordName, recordValue } = recordOf(key.domain, secret);
      const advice = 'A new record can take some minutes to show.';
      throw new Refusal('NOT_FOUND', `${recordName} has no TXT record ${recordValue}. ${advice}`, FIELD);
    }
    const proof = { secret, verified_at: new Date(clock.now()) };
    await store.patch(ownershipProofs, key, proof, { version: versions.next() });
    return describe(key.domain, secret, { ...proof, lapsed_verification: null });
  }
}
