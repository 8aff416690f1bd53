import { FIRST_ADMIN } from '../../core/accounts.ts';
import type { TrackRequest } from '../../core/tracking.ts';
import { getRow } from '../../datasources/store/rows.ts';
import { billingInfo, userProfiles } from '../../datasources/tables/profiles.ts';
import type { Viewer } from '../../model/account.ts';
import { Refusal } from '../../model/errors.ts';
import type { Cargo } from './cargo.ts';
import type { Destination } from './destination.ts';
import { importVersion } from './store-facts.ts';

async function refusalOf(
  { core }: Destination,
  user: Viewer,
  request: TrackRequest,
): Promise<Refusal | null> {
  try {
    return (await core.tracking.track(user, request)).refusals[0] ?? null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** What a plan does not allow is slowed or paused, and not lost. */
async function track(into: Destination, user: Viewer, name: string, hours: number | null): Promise<string[]> {
  const request: TrackRequest = { names: [name], refreshHours: hours ?? undefined };
  const problems: string[] = [];
  let refusal = await refusalOf(into, user, request);
  if (refusal?.field?.includes('refreshHours')) {
    problems.push(`${name} gets its plan's interval. ${refusal.message}`);
    delete request.refreshHours;
    refusal = await refusalOf(into, user, request);
  }
  if (refusal === null) return problems;
  const isPaused = (await refusalOf(into, user, { ...request, isPaused: true })) === null;
  return [...problems, `${name} is ${isPaused ? 'paused' : 'not tracked'}. ${refusal.message}`];
}

/** Fills only what the user has not set here. Throws a Refusal for an account that was deleted here. */
export async function storeAccount(
  into: Destination,
  { uid, profile = {}, billing = {}, watches = [] }: NonNullable<Cargo['account']>,
): Promise<{ user: Viewer; problems: string[] }> {
  const { store, core } = into;
  // With no claims: the profile's address was never verified, so it must not name the account.
  const standing = await core.accounts.enrol(uid, 0, {});
  if (standing === null || standing.isLocked) throw new Refusal('FORBIDDEN', 'The account was deleted here.');
  const user = { ...FIRST_ADMIN, id: uid, role: standing.role };

  for (const [table, values] of [
    [userProfiles, profile],
    [billingInfo, billing],
  ] as const) {
    const held: Record<string, unknown> | null = await getRow(store, table, { uid });
    const missing = Object.entries(values).filter(([column]) => !held?.[column]);
    if (missing.length > 0)
      await store.patch(table, { uid }, Object.fromEntries(missing), { version: importVersion() });
  }
  const problems: string[] = [];
  for (const { name, refreshHours } of watches) {
    const [tracked] = await core.tracking.getMany(user, [name]);
    if (!tracked) problems.push(...(await track(into, user, name, refreshHours)));
  }
  return { user, problems };
}
