import { BILLING_FIELDS, patchOf, PROFILE_FIELDS, type TextField } from '../../../core/profile-input.ts';
import { parseDomainName } from '../../../model/domain-name.ts';
import { Refusal } from '../../../model/errors.ts';
import { MAX_REFRESH_HOURS } from '../../../model/plan.ts';
import type { ToolResultDraft } from '../../../model/tool-result.ts';
import { repairName } from '../../maintenance/dedupe/repair-name.ts';
import type { Cargo, Reader } from '../cargo.ts';
import { FAILURE, isObject, OldRow } from '../old-row.ts';

type Watch = NonNullable<NonNullable<Cargo['account']>['watches']>[number];

const FREQUENCY_HOURS = new Map<unknown, number>(Object.entries({ daily: 24, weekly: 168, monthly: 720 }));
/** What the original took a preference of null or 0 for. */
const UNSET_HOURS = 168;

function uidOf(row: OldRow): string {
  const uid = row.raw('uid');
  if (/^[\da-f]{64}$/.test(uid)) return uid;
  throw new Refusal(
    'INVALID',
    'Its uid is not the SHA-256 of a Firebase uid, so nobody could sign in to it.',
  );
}

function orProblem<T>(row: OldRow, column: string): (error: unknown) => T | null {
  return (error) => {
    if (!(error instanceof Refusal)) throw error;
    row.problems.push(`${column}: ${error.message}`);
    return null;
  };
}

/** Each field is checked as if its user typed it today. */
async function readFields(row: OldRow, fields: Record<string, TextField>): Promise<Record<string, string>> {
  const values = {};
  for (const [name, { column }] of Object.entries(fields)) {
    const text = row.raw(column);
    if (text) Object.assign(values, await patchOf(fields, { [name]: text }).catch(orProblem(row, column)));
  }
  return values;
}

/** Names, or the older dashboard's objects with a name and a frequency. */
function readWatches(row: OldRow): Watch[] {
  const given = row.json('domains') ?? [];
  if (!Array.isArray(given)) return row.refuse('domains', 'a list') ?? [];
  return given.flatMap((entry: unknown) => {
    const { name, frequency } = isObject(entry) ? entry : { name: entry, frequency: null };
    try {
      const domain = parseDomainName(typeof name === 'string' ? name : JSON.stringify(entry));
      return { name: domain.name, refreshHours: FREQUENCY_HOURS.get(frequency) ?? null };
    } catch (error) {
      return orProblem<never>(row, 'domains')(error) ?? [];
    }
  });
}

/** Each test's latest result. The older settings page kept intervals here instead. */
function readTests(row: OldRow): ToolResultDraft[] {
  return Object.entries(row.object('tests')).flatMap(([test, result]) => {
    if (!isObject(result)) return row.leave('tests', "an interval; a domain's own now counts") ?? [];
    if ('error' in result) return row.leave('tests', FAILURE) ?? [];
    if (typeof result.url !== 'string') return row.leave('tests', 'a result that names no URL') ?? [];
    return { url: result.url, tool: `original-${test}`, scannedAt: row.writtenAt('tests'), data: result };
  });
}

export const readProfile: Reader = async (row) => ({
  account: { uid: uidOf(row), profile: await readFields(row, PROFILE_FIELDS), watches: readWatches(row) },
  toolResults: readTests(row),
});

export const readBilling: Reader = async (row) => {
  const uid = uidOf(row);
  if (row.cell('plan') !== null) row.leave('plan', 'typed by the user, so it grants no plan');
  return { account: { uid, billing: await readFields(row, BILLING_FIELDS) } };
};

/** The original's API kept only a name's last two labels here, so the profile tells what `co` + `uk` stands for. */
export const readPreference: Reader = async (row, source) => {
  const uid = uidOf(row);
  const key = { domain: row.raw('domain'), tld: row.raw('tld') };
  const profiles = await source.find('profiles.user_profiles', { uid });
  const meant = profiles
    .flatMap((profile) => readWatches(new OldRow(profile, Infinity)))
    .map(({ name }) => name)
    .filter((name) => name.split('.').slice(-2).join('.') === `${key.domain}.${key.tld}`.toLowerCase());
  const hours = row.number('refresh_hours') || UNSET_HOURS;
  const refreshHours = Math.min(Math.ceil(hours), MAX_REFRESH_HOURS);
  const names = meant.length > 0 ? meant : [repairName(key).name];
  return { account: { uid, watches: names.map((name) => ({ name, refreshHours })) } };
};
