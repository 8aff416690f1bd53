import { FIRST_ADMIN } from '../core/accounts.ts';
import type { Core } from '../core/core.ts';
import type { Viewer } from '../model/account.ts';
import { quote, Refusal } from '../model/errors.ts';

/** The user that `--user` names, or else the first admin. */
export async function actingUser({ accounts }: Core, named: string | undefined): Promise<Viewer> {
  if (named === undefined) return FIRST_ADMIN;
  const user = await (named.includes('@') ? accounts.findByEmail(named) : accounts.find(named.trim()));
  if (user === null) throw new Refusal('NOT_FOUND', `There is no user ${quote(named)}.`);
  return { ...FIRST_ADMIN, ...user };
}
