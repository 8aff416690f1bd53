import { randomUUID } from 'node:crypto';
import { getRow, updateRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { billingInfo, uniqueNames, userProfiles, users } from '../datasources/tables/profiles.ts';
import type { Billing, BillingAddress, Profile, Role, User, Viewer } from '../model/account.ts';
import type { Clock, Versions } from '../model/clock.ts';
import { quote, Refusal } from '../model/errors.ts';
import { requireAdmin, requireUnconfined, requireWriter } from './access.ts';
import { cleanEmail, cleanText, isUuid } from './input.ts';

/** The account of the admin token and of commands. It needs no row. */
export const FIRST_ADMIN: Viewer = { id: 'admin', role: 'ADMIN', keyId: null, readOnly: false, group: null };

const PROFILE_COLUMNS = {
  firstName: 'first_name',
  lastName: 'last_name',
  email: 'email',
  phone: 'phone',
  paymentPreference: 'payment_preference',
} as const satisfies Record<keyof Profile, string>;

const BILLING_COLUMNS = {
  name: 'name',
  address: 'address',
  city: 'city',
  state: 'state',
  postalCode: 'postal_code',
  country: 'country',
} as const satisfies Record<keyof BillingAddress, string>;

type Texts = Record<string, string | null>;

function fieldsOf<Field extends string>(
  columns: Record<Field, string>,
  row: Texts | null,
): Record<Field, string | null> {
  const entries = Object.entries<string>(columns).map(([field, column]) => [field, row?.[column] ?? null]);
  return Object.fromEntries(entries) as Record<Field, string | null>;
}

/** Omitted fields are left out, and so kept. */
function patchOf(columns: Record<string, string>, input: Partial<Texts>): Texts {
  const patch: Texts = {};
  for (const [field, column] of Object.entries(columns)) {
    const given = input[field];
    if (given === undefined) continue;
    const text = cleanText(given, ['input', field]);
    patch[column] = field === 'email' && text !== null ? cleanEmail(text, ['input', field]) : text;
  }
  return patch;
}

/** Users, with their profile and billing details. */
export class Accounts {
  readonly #parts: { store: Store; clock: Clock; versions: Versions };

  constructor(parts: { store: Store; clock: Clock; versions: Versions }) {
    this.#parts = parts;
  }

  async find(id: string): Promise<User | null> {
    if (id === FIRST_ADMIN.id) return { id, role: FIRST_ADMIN.role };
    const row = isUuid(id) ? await getRow(this.#parts.store, users, { uid: id }, ['role']) : null;
    return row?.role ? { id, role: row.role } : null;
  }

  /** By the address that the account was created with, which its profile may since have changed. */
  async findByEmail(email: string): Promise<User | null> {
    const claim = await getRow(this.#parts.store, uniqueNames, {
      kind: 'email',
      name: email.trim().toLowerCase(),
    });
    return claim?.holder ? this.find(claim.holder) : null;
  }

  async create(viewer: Viewer, input: { email: string; role?: Role | null }): Promise<User> {
    requireWriter(viewer);
    requireAdmin(viewer);
    const { store, clock, versions } = this.#parts;
    const email = cleanEmail(input.email, ['input', 'email']);
    const user: User = { id: randomUUID(), role: input.role ?? 'MEMBER' };
    const key = { uid: user.id };

    // The rows go first: without the address's claim, nobody can find them.
    const version = versions.next();
    await store.patch(users, key, { role: user.role, created_at: new Date(clock.now()) }, { version });
    await store.patch(userProfiles, key, { email }, { version });
    const name = { kind: 'email', name: email.toLowerCase() };
    const claim = await updateRow(store, uniqueNames, name, (current) =>
      current ? null : { holder: user.id },
    );
    if (claim?.holder === user.id) return user;

    await store.delete(userProfiles, key, versions.next());
    await store.delete(users, key, versions.next());
    throw new Refusal('INVALID', `A user with the address ${quote(email)} exists already.`, [
      'input',
      'email',
    ]);
  }

  async profile(viewer: Viewer, uid: string): Promise<Profile> {
    requireUnconfined(viewer);
    return fieldsOf(
      PROFILE_COLUMNS,
      await getRow(this.#parts.store, userProfiles, { uid }, Object.values(PROFILE_COLUMNS)),
    );
  }

  async billing(viewer: Viewer, uid: string): Promise<Billing | null> {
    requireUnconfined(viewer);
    const row = await getRow(this.#parts.store, billingInfo, { uid }, [
      ...Object.values(BILLING_COLUMNS),
      'plan',
    ]);
    return row && { ...fieldsOf(BILLING_COLUMNS, row), plan: row.plan };
  }

  async updateProfile(viewer: Viewer, input: Partial<Profile>): Promise<void> {
    requireWriter(viewer);
    const { store, versions } = this.#parts;
    await store.patch(userProfiles, { uid: viewer.id }, patchOf(PROFILE_COLUMNS, input), {
      version: versions.next(),
    });
  }

  async updateBilling(viewer: Viewer, input: Partial<BillingAddress>): Promise<void> {
    requireWriter(viewer);
    const { store, versions } = this.#parts;
    await store.patch(billingInfo, { uid: viewer.id }, patchOf(BILLING_COLUMNS, input), {
      version: versions.next(),
    });
  }
}
