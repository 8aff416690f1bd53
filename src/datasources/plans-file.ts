import { readFileSync } from 'node:fs';
import { messageOf, quote, SetupError } from '../model/errors.ts';
import { type Limits, MAX_PAGES_PER_DOMAIN, MAX_REFRESH_HOURS, type Plan } from '../model/plan.ts';
import type { Settings } from '../model/settings.ts';

const MAX_COUNT = 1e9;
const RANGES: Record<keyof Limits, [number, number]> = {
  trackedDomains: [0, MAX_COUNT],
  pagesPerDomain: [0, MAX_PAGES_PER_DOMAIN],
  minRefreshHours: [1, MAX_REFRESH_HOURS],
  scansPerDay: [0, MAX_COUNT],
  exportRowsPerDay: [0, MAX_COUNT],
};
const PLAN_FIELDS = ['id', 'name', 'description', 'stripePrices', ...Object.keys(RANGES)];

/** A misspelt limit would otherwise mean no limit. */
function fieldsOf(given: unknown, where: string, known: string[]): Record<string, unknown> {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new SetupError(`${where} must be an object.`);
  const unknown = Object.keys(given).find((field) => !known.includes(field));
  if (unknown === undefined) return given as Record<string, unknown>;
  throw new SetupError(`${where} has the unknown field ${quote(unknown)}. It takes ${known.join(', ')}.`);
}

function isId(given: unknown): given is string {
  return typeof given === 'string' && /^[\w.-]{1,200}$/.test(given);
}

function parsePlan(given: unknown, where: string, defaultId: unknown): Plan {
  const fields = fieldsOf(given, where, PLAN_FIELDS);
  const { id, name = id, description = null, stripePrices = [] } = fields;
  const bad = (field: string, expected: string): Error =>
    new SetupError(`${where}.${field} must be ${expected}.`);
  if (!isId(id)) throw bad('id', 'up to 200 letters, digits, dots, dashes and underscores');
  if (typeof name !== 'string' || name.trim() === '') throw bad('name', 'text');
  if (description !== null && typeof description !== 'string') throw bad('description', 'text');
  if (!Array.isArray(stripePrices) || !stripePrices.every(isId))
    throw bad('stripePrices', "a list of Stripe's price ids");
  const limits = Object.entries(RANGES).map(([field, [min, max]]) => {
    const limit = fields[field] ?? null;
    if (
      limit === null ||
      (typeof limit === 'number' && Number.isInteger(limit) && limit >= min && limit <= max)
    )
      return [field, limit];
    throw bad(field, `a whole number from ${min} to ${max}, or left out for no limit`);
  });
  const isDefault = id === defaultId;
  return { id, name, description, isDefault, stripePrices, ...(Object.fromEntries(limits) as Limits) };
}

function refuseRepeats(kind: string, names: string[]): void {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new SetupError(`The ${kind} ${quote(repeated)} is given twice.`);
}

export function parsePlans(json: unknown): Plan[] {
  const file = fieldsOf(json, 'The file', ['default', 'plans']);
  if (!Array.isArray(file.plans) || file.plans.length === 0)
    throw new SetupError('plans must be a list of one plan or more.');
  const plans = file.plans.map((plan, index) => parsePlan(plan, `plans[${index}]`, file.default));
  const ids = plans.map(({ id }) => id);
  refuseRepeats('plan', ids);
  refuseRepeats(
    'price',
    plans.flatMap(({ stripePrices }) => stripePrices),
  );
  if (!plans.some(({ isDefault }) => isDefault))
    throw new SetupError(`default must be one of ${ids.join(', ')}.`);
  return plans;
}

function readFile(path: string): Plan[] {
  try {
    return parsePlans(JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, '')));
  } catch (error) {
    throw new SetupError(`BLUEFROG_PLANS_FILE (${path}) cannot be used: ${messageOf(error)}`);
  }
}

/** Empty when none are configured. Throws a SetupError unless the file and Stripe's settings fit together. */
export function readPlans({ plans: { file, stripeKey, stripeWebhookKey } }: Settings): Plan[] {
  const plans = file === null ? [] : readFile(file);
  if ((stripeKey === null) !== (stripeWebhookKey === null))
    throw new SetupError('Set both BLUEFROG_STRIPE_KEY and BLUEFROG_STRIPE_WEBHOOK_KEY, or neither.');
  if (stripeKey !== null && plans.every(({ stripePrices }) => stripePrices.length === 0))
    throw new SetupError('BLUEFROG_STRIPE_KEY is set, but no plan in BLUEFROG_PLANS_FILE has stripePrices.');
  return plans;
}

export async function describePlans(settings: Settings): Promise<string> {
  const names = readPlans(settings).map(({ id, isDefault }) => (isDefault ? `${id} (default)` : id));
  if (names.length === 0) return 'None, so nothing is limited.';
  return `${names.join(', ')}; ${settings.plans.stripeKey === null ? 'set by admins' : 'sold through Stripe'}.`;
}
