import type { TrackedDomain } from '../model/account.ts';
import { type DomainName, parseDomainName } from '../model/domain-name.ts';
import { quote, Refusal } from '../model/errors.ts';
import { MAX_REFRESH_HOURS, type Plan } from '../model/plan.ts';
import { cleanLabel } from './input.ts';
import { DEFAULT_REFRESH_HOURS } from './watchers.ts';

export const MAX_NAMES_PER_CALL = 1000;

/** Omitted keeps what is set; null goes back to the default. */
export interface Preferences {
  refreshHours?: number | null;
  group?: string | null;
  thresholdScoreToNotify?: number | null;
  isPaused?: boolean | null;
}

export interface Named {
  domain: DomainName;
  field: string[];
}

/** The good names, each once, and a refusal for each bad one. */
export function parseNames(names: string[], field: string[]): { named: Named[]; refusals: Refusal[] } {
  if (names.length > MAX_NAMES_PER_CALL) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `One call takes up to ${MAX_NAMES_PER_CALL} names, not ${names.length}.`,
      field,
    );
  }
  const named = new Map<string, Named>();
  const refusals: Refusal[] = [];
  for (const [index, pasted] of names.entries()) {
    try {
      const at = [...field, String(index)];
      const domain = parseDomainName(pasted, at);
      if (!named.has(domain.name)) named.set(domain.name, { domain, field: at });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  return { named: [...named.values()], refusals };
}

function requireRange(field: string, given: number | null | undefined, min: number, max: number): void {
  if (typeof given === 'number' && (given < min || given > max))
    throw new Refusal('INVALID', `${field} must be from ${min} to ${max}, not ${given}.`, ['input', field]);
}

/** What these preferences change in a tracked domain. */
export function changesOf(preferences: Preferences, plan: Plan | null): Partial<TrackedDomain> {
  const { refreshHours, group, thresholdScoreToNotify, isPaused } = preferences;
  requireRange('refreshHours', refreshHours, 1, MAX_REFRESH_HOURS);
  requireRange('thresholdScoreToNotify', thresholdScoreToNotify, 0, 100);
  if (refreshHours && plan?.minRefreshHours && refreshHours < plan.minRefreshHours) {
    const message = `On the plan ${quote(plan.name)}, refreshHours must be ${plan.minRefreshHours} or more, not ${refreshHours}.`;
    throw new Refusal('LIMIT_EXCEEDED', message, ['input', 'refreshHours']);
  }
  return {
    ...(refreshHours !== undefined && { refreshHours: refreshHours ?? DEFAULT_REFRESH_HOURS }),
    ...(group !== undefined && { group: group === null ? null : cleanLabel(group, ['input', 'group']) }),
    ...(thresholdScoreToNotify !== undefined && { thresholdScoreToNotify }),
    ...(isPaused !== undefined && { isPaused: isPaused ?? false, isOverLimit: false }),
  };
}
