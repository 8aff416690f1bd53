import { rowsOf } from '../../datasources/store/rows.ts';
import { accountDeletions } from '../../datasources/tables/accounts.ts';
import { TABLES } from '../../datasources/tables/index.ts';
import type { Key, Row, Table } from '../../datasources/tables/table.ts';
import type { Viewer } from '../../model/account.ts';
import { MINUTE_MS } from '../../model/clock.ts';
import { quote, Refusal } from '../../model/errors.ts';
import { requireWriter } from '../access.ts';
import { type Accounts, FIRST_ADMIN } from '../accounts.ts';
import { type DataKind, type DataKinds, type DataParts, eraseRevised } from './holdings.ts';

/** Requests that were let in before the lock have this long to end. */
const SETTLE_MS = MINUTE_MS;

export type Deletion = Row<typeof accountDeletions>;

interface Parts extends DataParts {
  accounts: Accounts;
  kinds: DataKinds;
}

function tableNamed(name: string): Table {
  const table = TABLES.find((candidate) => candidate.name === name);
  if (table === undefined) throw new Error(`There is no table ${name}`);
  return table;
}

/** A request locks the account. The `delete-accounts` job then takes these steps, each safe to repeat. */
export class AccountDeletion {
  readonly #parts: Parts;
  /** Those that the kinds of data name. */
  readonly tables: readonly Table[];

  constructor(parts: Parts) {
    this.#parts = parts;
    this.tables = [...new Set(Object.values(parts.kinds).flatMap(({ tables }) => tables))].map(tableNamed);
  }

  /** Gives the id of the account. */
  async request(viewer: Viewer, input: { confirm: string; userId?: string | null }): Promise<string> {
    requireWriter(viewer);
    const { store, clock, versions, accounts } = this.#parts;
    const uid = await accounts.subject(viewer, input.userId, ['input', 'userId']);
    if (uid === FIRST_ADMIN.id)
      throw new Refusal('FORBIDDEN', 'The first admin cannot be deleted: commands act as it.');
    if (input.confirm !== uid) {
      const message = `This cannot be undone. To go on, set confirm to the account's id, ${quote(uid)}.`;
      throw new Refusal('INVALID', message, ['input', 'confirm']);
    }
    // Listed first, so that a crash cannot leave an account locked and never deleted.
    const values = { requested_at: new Date(clock.now()), erased_at: null };
    await store.patch(accountDeletions, { uid }, values, { version: versions.next() });
    await accounts.lock(uid);
    return uid;
  }

  async pending(): Promise<Deletion[]> {
    const found: Deletion[] = [];
    let cursor: string | null = null;
    do {
      const page: { rows: Deletion[]; cursor: string | null } = await this.#parts.store.scan(
        accountDeletions,
        { limit: 500, cursor },
      );
      found.push(...page.rows);
      cursor = page.cursor;
    } while (cursor !== null);
    return found;
  }

  /** Stops the account's work, and erases its data once nothing can write any more of it. */
  async erase({ uid, requested_at }: Deletion, signal: AbortSignal): Promise<void> {
    const { store, clock, versions, accounts } = this.#parts;
    const kinds = Object.values(this.#parts.kinds);
    const empty = async (these: DataKind[]): Promise<void> => {
      for (const { keeper } of these) {
        signal.throwIfAborted();
        await keeper.deleteAllOf(uid);
      }
    };
    const isSettled = clock.now() - Number(requested_at) >= SETTLE_MS;
    await accounts.lock(uid);
    await empty(kinds.filter(({ goesFirst }) => goesFirst));
    if (!isSettled) return;
    for (const { keeper } of kinds) if (await keeper.isBusy?.(uid)) return;
    await empty(kinds);
    // Last, since keepers find their other rows through these.
    for (const table of this.tables.filter(({ partitionKey }) => Object.keys(partitionKey).join() === 'uid'))
      for await (const row of rowsOf(store, table, { uid })) await this.eraseRow(table, { ...row, uid });
    await store.patch(
      accountDeletions,
      { uid },
      { erased_at: new Date(clock.now()) },
      { version: versions.next() },
    );
  }

  eraseRow(table: Table, key: Key<Table>): Promise<void> {
    const { store, versions } = this.#parts;
    return 'revision' in table.columns
      ? eraseRevised(this.#parts, table, key)
      : store.delete(table, key, versions.next());
  }

  /** Lifts the lock, by deleting the account's own rows. */
  async finish(uid: string): Promise<void> {
    const { store, versions, accounts } = this.#parts;
    // A crash between the two steps below may have let the user sign up again.
    if ((await accounts.find(uid)) === null) await accounts.deleteAllOf(uid);
    await store.delete(accountDeletions, { uid }, versions.next());
  }
}
