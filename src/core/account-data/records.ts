import { getRow, rowsOf } from '../../datasources/store/rows.ts';
import { expectedTags } from '../../datasources/tables/expected-tags.ts';
import { ownershipProofs, ownershipTokens } from '../../datasources/tables/ownership.ts';
import { domainSearch } from '../../datasources/tables/results.ts';
import type { Key } from '../../datasources/tables/table.ts';
import { scans, userScans } from '../../datasources/tables/work.ts';
import { DAY_MS } from '../../model/clock.ts';
import { audienceOf } from '../intake.ts';
import type { Ownership } from '../ownership.ts';
import { SCAN_RETENTION_MS, type ScanLedger } from '../scan-ledger.ts';
import { type Scans, weekOf } from '../scans.ts';
import {
  actingAs,
  type DataKeeper,
  type DataParts,
  eraseHoldings,
  eraseRevised,
  holdingsOf,
} from './holdings.ts';

export function scanData(parts: DataParts & { scans: Scans; ledger: ScanLedger }): DataKeeper {
  const { store, clock, versions, ledger } = parts;
  async function* listed(uid: string): AsyncGenerator<Key<typeof userScans>> {
    const last = weekOf(clock.now() + DAY_MS);
    for (let week = weekOf(clock.now() - SCAN_RETENTION_MS - DAY_MS); week <= last; week++)
      yield* rowsOf(store, userScans, { uid, week });
  }
  return {
    async *allOf(uid) {
      for await (const { id } of listed(uid))
        yield* (await ledger.getMany([id])).filter((scan) => scan !== null);
    },
    async deleteAllOf(uid) {
      for await (const key of listed(uid)) {
        if (await parts.scans.get(actingAs(uid), key.id)) await parts.scans.cancel(actingAs(uid), key.id);
        await eraseRevised(parts, scans, { id: key.id });
        await store.delete(userScans, key, versions.next());
      }
    },
  };
}

export function expectedTagData(parts: DataParts): DataKeeper {
  const { store, versions } = parts;
  return {
    async *allOf(uid) {
      for await (const domain of holdingsOf(parts, uid, 'expected-tags')) {
        const row = await getRow(store, expectedTags, { uid, domain });
        if (row) yield { domain, tagIds: row.tag_ids };
      }
    },
    deleteAllOf: (uid) =>
      eraseHoldings(parts, uid, 'expected-tags', (domain) =>
        store.delete(expectedTags, { uid, domain }, versions.next()),
      ),
  };
}

export function ownershipData(parts: DataParts & { ownership: Ownership }): DataKeeper {
  const { store, versions, ownership } = parts;
  return {
    async *allOf(uid) {
      for await (const { domain } of rowsOf(store, ownershipTokens, { uid })) {
        const [proof] = await ownership.getMany(actingAs(uid), [domain]);
        if (proof) yield { domain, state: proof.state, verifiedAt: proof.verifiedAt };
      }
    },
    async deleteAllOf(uid) {
      for await (const { domain } of rowsOf(store, ownershipTokens, { uid })) {
        await store.delete(ownershipProofs, { domain, uid }, versions.next());
        await eraseRevised(parts, ownershipTokens, { uid, domain });
      }
    },
  };
}

/** The subdomains that show in a user's searches because they named them. */
export function subdomainData(parts: DataParts): DataKeeper {
  const { store, versions } = parts;
  return {
    async *allOf(uid) {
      for await (const name of holdingsOf(parts, uid, 'subdomain')) yield { name };
    },
    deleteAllOf: (uid) =>
      eraseHoldings(parts, uid, 'subdomain', (name) =>
        store.removeFromSet(domainSearch, { name }, 'audience', [audienceOf(uid)], versions.next()),
      ),
  };
}
