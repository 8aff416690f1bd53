import {
  type Alert,
  type AlertEvent,
  type AlertKind,
  CHANGE_KINDS,
  type Incident,
  type IncidentEnding,
  RETESTED_KINDS,
  type Rule,
  type Trouble,
} from '../../model/alerts.ts';
import { MINUTE_MS } from '../../model/clock.ts';
import { timedId } from '../../model/timed-id.ts';
import { judge, type JudgedFacts } from './judge.ts';
import type { Verdict } from './verdict.ts';

/** What is remembered of a target from one look to the next. */
export interface Standing {
  troubles: Trouble[];
  /** By kind and subject. */
  baselines: Record<string, string>;
}

export interface Situation {
  now: number;
  /** Makes ids differ between users and targets. */
  seed: string;
  domainName: string;
  url: string | null;
  group: string | null;
  rules: Rule[];
  facts: JudgedFacts;
  /** When the facts of a kind were found. */
  foundAt: (kind: AlertKind) => Date | null;
  acknowledgedIds: ReadonlySet<string>;
  mutedUntil: number | null;
  retestMs: number;
}

export interface Step extends Standing {
  /** Those that began, changed or ended. */
  incidents: Omit<Incident, 'acknowledgedAt'>[];
  alerts: Alert[];
  retests: AlertKind[];
  /** When to look again although no fact has changed. */
  wakeTimes: number[];
}

type Told = Pick<Trouble, 'message' | 'oldValue' | 'newValue'>;

const RECOVERY_LOOK_MS = 5 * MINUTE_MS;

const keyOf = (kind: AlertKind, subject: string | null): string => `${kind} ${subject ?? ''}`;

function record(step: Step, at: Situation, trouble: Trouble, ending: IncidentEnding | null): void {
  if (!trouble.isConfirmed) return;
  const { id, kind, subject, message, oldValue, newValue, startedAt } = trouble;
  step.incidents.push({
    ...{ id, kind, subject, message, oldValue, newValue, startedAt, ending },
    ...{ domainName: at.domainName, url: at.url, resolvedAt: ending && new Date(at.now) },
  });
}

function tell(step: Step, at: Situation, trouble: Trouble, event: AlertEvent, told: Told): void {
  const { id: incidentId, kind, subject } = trouble;
  step.alerts.push({
    ...{ id: timedId(at.now, incidentId, trouble.alertCount++), incidentId, event, kind, subject },
    ...{ message: told.message, oldValue: told.oldValue, newValue: told.newValue },
    ...{ domainName: at.domainName, url: at.url, group: at.group, raisedAt: new Date(at.now) },
  });
}

function begin({ now, seed }: Situation, kind: AlertKind, found: Verdict): Trouble {
  const { subject, message, oldValue, newValue } = found;
  return {
    ...{ id: timedId(now, seed, kind, subject), kind, subject, message, oldValue, newValue },
    ...{ startedAt: new Date(now), isConfirmed: false, toldLevel: 0, alertCount: 0, retestedAt: null },
  };
}

function awaitRetest(step: Step, at: Situation, trouble: Trouble): void {
  const dueAt = trouble.startedAt.getTime() + at.retestMs;
  if (dueAt > at.now) step.wakeTimes.push(dueAt);
  else if (trouble.retestedAt === null) {
    step.retests.push(trouble.kind);
    trouble.retestedAt = new Date(at.now);
  }
}

/** A site that is down is looked at again soon, then ever less often, so that its recovery is not a day late. */
function awaitRecovery(step: Step, at: Situation, trouble: Trouble): void {
  const nextAfter = (last: number): number =>
    last + Math.max(RECOVERY_LOOK_MS, Math.ceil((last - trouble.startedAt.getTime()) / 4));
  const dueAt = nextAfter(Math.max(Number(trouble.retestedAt), Number(at.foundAt(trouble.kind))));
  step.wakeTimes.push(dueAt > at.now ? dueAt : nextAfter(at.now));
  if (dueAt > at.now) return;
  step.retests.push(trouble.kind);
  trouble.retestedAt = new Date(at.now);
}

function stayBad(step: Step, at: Situation, before: Trouble, found: Verdict): void {
  const { kind, startedAt } = before;
  const isConfirmed =
    before.isConfirmed || !RETESTED_KINDS.includes(kind) || (at.foundAt(kind) ?? 0) > startedAt;
  const trouble = { ...before, message: found.message, newValue: found.newValue, isConfirmed };
  step.troubles.push(trouble);
  if (!isConfirmed) return awaitRetest(step, at, trouble);
  if (kind === 'DOWN') awaitRecovery(step, at, trouble);
  if (!before.isConfirmed || before.message !== trouble.message) record(step, at, trouble, null);
  if (kind === 'NAME_SERVERS_CHANGED' && before.newValue !== trouble.newValue) trouble.toldLevel = 0;
  if (found.level <= trouble.toldLevel || at.acknowledgedIds.has(trouble.id)) return;
  if (at.mutedUntil !== null) return void step.wakeTimes.push(at.mutedUntil);
  tell(step, at, trouble, trouble.alertCount === 0 ? 'OPENED' : 'ESCALATED', trouble);
  trouble.toldLevel = found.level;
}

function recover(step: Step, at: Situation, trouble: Trouble, found: Verdict): void {
  record(step, at, trouble, 'RECOVERED');
  // Whoever heard of the start hears of the end, muted or not.
  if (trouble.alertCount > 0)
    tell(step, at, { ...trouble }, 'RECOVERED', { ...found, oldValue: trouble.newValue });
}

/** Judges a target's facts by a user's rules. Doing so again on its own result changes nothing. */
export function advance(before: Standing, at: Situation): Step {
  const step: Step = { troubles: [], baselines: {}, incidents: [], alerts: [], retests: [], wakeTimes: [] };
  const known = new Map(Object.entries(before.baselines));
  const open = new Map<string, Trouble>();
  for (const trouble of before.troubles) {
    const key = keyOf(trouble.kind, trouble.subject);
    if (CHANGE_KINDS.includes(trouble.kind) && at.acknowledgedIds.has(trouble.id)) {
      record(step, at, trouble, 'ACCEPTED');
      if (trouble.kind === 'TAG_LOST') known.delete(key);
      else known.set(key, trouble.newValue ?? '');
    } else open.set(key, trouble);
  }

  for (const rule of at.rules) {
    const prefix = keyOf(rule.kind, null);
    const own = [...known].filter(([key]) => key.startsWith(prefix));
    const baselines = new Map(own.map(([key, value]) => [key.slice(prefix.length), value]));
    for (const found of judge(at.facts, { rule, now: at.now, baselines })) {
      const key = keyOf(rule.kind, found.subject);
      const trouble = open.get(key);
      open.delete(key);
      if (found.baseline !== null) step.baselines[key] = found.baseline;
      if (found.changesAt !== null) step.wakeTimes.push(found.changesAt);
      if (found.state === 'BAD') stayBad(step, at, trouble ?? begin(at, rule.kind, found), found);
      else if (trouble && found.state === 'GOOD') recover(step, at, trouble, found);
      else if (trouble) step.troubles.push(trouble);
    }
  }
  for (const trouble of open.values()) record(step, at, trouble, 'WITHDRAWN');
  return step;
}
