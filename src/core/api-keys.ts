import { hash, randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { getRow, updateRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { apiKeys, uniqueNames, userApiKeys } from '../datasources/tables/profiles.ts';
import type { Values } from '../datasources/tables/table.ts';
import type { ApiKey, Viewer } from '../model/account.ts';
import type { Clock, Versions } from '../model/clock.ts';
import { quote, Refusal } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';
import { requireAdmin, requireUnconfined, requireWriter } from './access.ts';
import { type Accounts, FIRST_ADMIN } from './accounts.ts';
import { cleanLabel, isUuid } from './input.ts';

export const MAX_KEYS_PER_USER = 5000;

export interface KeyRequest {
  name: string;
  userId?: string | null;
  readOnly?: boolean | null;
  group?: string | null;
}

interface Parts {
  store: Store;
  clock: Clock;
  versions: Versions;
  accounts: Accounts;
  settings: Pick<Settings, 'adminToken'>;
}

// Tokens are 256 random bits, so a fast hash protects them as well as a slow one would.
function hashOf(token: string): string {
  return hash('sha256', token);
}

function toApiKey(id: string, row: Omit<Values<typeof userApiKeys>, 'token_hash'>): ApiKey {
  return {
    id,
    name: row.name ?? '',
    readOnly: row.read_only ?? true,
    group: row.group_name,
    createdAt: row.created_at,
  };
}

/** Bearer tokens. Only their hashes are stored. */
export class ApiKeys {
  readonly #parts: Parts;
  readonly #adminHash: Buffer | null;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#adminHash =
      parts.settings.adminToken === null ? null : Buffer.from(hashOf(parts.settings.adminToken));
  }

  async authenticate(token: string): Promise<Viewer | null> {
    const tokenHash = hashOf(token);
    if (this.#adminHash && timingSafeEqual(this.#adminHash, Buffer.from(tokenHash))) return FIRST_ADMIN;
    const key = await getRow(this.#parts.store, apiKeys, { token_hash: tokenHash }, [
      'uid',
      'id',
      'read_only',
      'group_name',
    ]);
    const user = key?.uid ? await this.#parts.accounts.find(key.uid) : null;
    return key && user && { ...user, keyId: key.id, readOnly: key.read_only ?? true, group: key.group_name };
  }

  /** Only a full key makes keys, so none can make a wider one. */
  async create(viewer: Viewer, request: KeyRequest): Promise<{ apiKey: ApiKey; token: string }> {
    requireWriter(viewer);
    const { store, clock, versions } = this.#parts;
    const uid = await this.#owner(viewer, request.userId, ['input', 'userId']);
    const group = typeof request.group === 'string' ? cleanLabel(request.group, ['input', 'group']) : null;
    const values = {
      name: cleanLabel(request.name, ['input', 'name']),
      read_only: request.readOnly === true || group !== null,
      group_name: group,
      created_at: new Date(clock.now()),
    };
    if ((await store.countPartition(userApiKeys, { uid })) >= MAX_KEYS_PER_USER) {
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `A user can hold up to ${MAX_KEYS_PER_USER} keys. Revoke some first.`,
      );
    }

    const id = randomUUID();
    const token = `bf_${randomBytes(32).toString('base64url')}`;
    const version = versions.next();
    // Listed before it works, so that no working key can be missing from the list.
    await store.patch(userApiKeys, { uid, id }, { ...values, token_hash: hashOf(token) }, { version });
    await store.patch(apiKeys, { token_hash: hashOf(token) }, { ...values, uid, id }, { version });
    return { apiKey: toApiKey(id, values), token };
  }

  /** Oldest first. */
  async list(viewer: Viewer, userId: string): Promise<ApiKey[]> {
    requireUnconfined(viewer);
    const uid = await this.#owner(viewer, userId, ['userId']);
    const rows = await this.#parts.store.range(userApiKeys, { uid }, { limit: 2 * MAX_KEYS_PER_USER });
    return rows.map((row) => toApiKey(row.id, row)).sort((a, b) => Number(a.createdAt) - Number(b.createdAt));
  }

  async revoke(viewer: Viewer, id: string, userId?: string | null): Promise<ApiKey> {
    requireWriter(viewer);
    const { store, versions } = this.#parts;
    const uid = await this.#owner(viewer, userId, ['userId']);
    const row = isUuid(id) ? await getRow(store, userApiKeys, { uid, id }) : null;
    if (!row?.token_hash)
      throw new Refusal('NOT_FOUND', `That user has no key with the id ${quote(id)}.`, ['id']);
    // A revocation must win even if the process that made the key had a clock that ran ahead.
    const version = Math.max(versions.next(), (Number(row.created_at) + 1000) * 1000);
    await store.delete(apiKeys, { token_hash: row.token_hash }, version);
    await store.delete(userApiKeys, { uid, id }, version);
    return toApiKey(id, row);
  }

  /** A token for a store's first start without an admin token in its settings; null on every later one. */
  async firstAdminToken(): Promise<string | null> {
    const { store } = this.#parts;
    const name = { kind: 'setup', name: 'first-admin-token' };
    if (this.#adminHash !== null || (await getRow(store, uniqueNames, name, []))) return null;
    const { apiKey, token } = await this.create(FIRST_ADMIN, { name: 'First start' });
    const claim = await updateRow(store, uniqueNames, name, (current) =>
      current ? null : { holder: apiKey.id },
    );
    if (claim?.holder === apiKey.id) return token;
    await this.revoke(FIRST_ADMIN, apiKey.id);
    return null;
  }

  async #owner(viewer: Viewer, userId: string | null | undefined, field: string[]): Promise<string> {
    if (typeof userId !== 'string' || userId === viewer.id) return viewer.id;
    requireAdmin(viewer, field);
    if (await this.#parts.accounts.find(userId)) return userId;
    throw new Refusal('NOT_FOUND', `There is no user with the id ${quote(userId)}.`, field);
  }
}
