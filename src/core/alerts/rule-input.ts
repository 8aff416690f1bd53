import {
  ALERT_LIMITS,
  type AlertKind,
  DEFAULT_EXPIRY_DAYS,
  DEFAULT_SCORE_METRIC,
  type Rule,
  type Scope,
  type ScoreMetric,
} from '../../model/alerts.ts';
import { parseDomainName } from '../../model/domain-name.ts';
import { Refusal } from '../../model/errors.ts';
import { cleanLabel } from '../input.ts';

export interface ScopeRequest {
  group?: string | null;
  domain?: string | null;
}

export interface RuleRequest {
  kind: AlertKind;
  metric?: ScoreMetric | null;
  threshold?: number | null;
  days?: number[] | null;
  isEnabled?: boolean | null;
}

const [GROUP, DOMAIN] = ['group:', 'domain:'];

export function scopeKey({ group, domainName }: Scope): string {
  return domainName !== null ? DOMAIN + domainName : group !== null ? GROUP + group : 'all';
}

export function scopeOf(key: string): Scope {
  const after = (prefix: string): string | null => (key.startsWith(prefix) ? key.slice(prefix.length) : null);
  return { group: after(GROUP), domainName: after(DOMAIN) };
}

/** A scope has one rule in each slot. */
export function slotOf({ kind, metric }: Rule): string {
  return metric === null ? kind : `${kind} ${metric}`;
}

function invalid(field: string, problem: string): Refusal {
  return new Refusal('INVALID', `${field} ${problem}.`, ['input', field]);
}

export function parseScope({ group = null, domain = null }: ScopeRequest): Scope {
  if (group !== null && domain !== null)
    throw invalid('group', 'cannot go with a domain: give one or neither');
  return {
    group: group === null ? null : cleanLabel(group, ['input', 'group']),
    domainName: domain === null ? null : parseDomainName(domain, ['input', 'domain']).name,
  };
}

function parseDays(days: number[]): number[] {
  const { expirySteps, expiryDays } = ALERT_LIMITS;
  if (days.length < 1 || days.length > expirySteps || days.some((day) => day < 1 || day > expiryDays))
    throw invalid('days', `must hold 1 to ${expirySteps} numbers, each from 1 to ${expiryDays}`);
  return [...new Set(days)].sort((a, b) => b - a);
}

export function parseRule(request: RuleRequest): Rule {
  const { kind, metric = null, threshold = null, days = null } = request;
  const isEnabled = request.isEnabled ?? true;
  const [isScore, isExpiry] = [kind.startsWith('SCORE_'), kind.endsWith('_EXPIRING')];
  const unused = Object.entries({ ...(isScore ? {} : { metric, threshold }), ...(isExpiry ? {} : { days }) });
  for (const [field, value] of unused) if (value !== null) throw invalid(field, `does not apply to ${kind}`);
  if (isScore && (threshold === null ? isEnabled : threshold < 1 || threshold > 100))
    throw invalid('threshold', `must be from 1 to 100 for ${kind}`);
  return {
    ...{ kind, threshold, isEnabled },
    metric: isScore ? (metric ?? DEFAULT_SCORE_METRIC) : null,
    days: isExpiry ? parseDays(days ?? DEFAULT_EXPIRY_DAYS) : [],
  };
}
