import { ID, InputType } from 'type-graphql';
import {
  ALERT_EVENTS,
  ALERT_KINDS,
  ALERT_LIMITS,
  type AlertEvent,
  type AlertKind,
  INCIDENT_ENDINGS,
  type IncidentEnding,
} from '../model/alerts.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

export const AlertKindEnum = enumOf('AlertKind', ALERT_KINDS);
const AlertEventEnum = enumOf(
  'AlertEvent',
  ALERT_EVENTS,
  'ESCALATED: an expiry passed another of its days, or name servers changed again.',
);
const IncidentEndingEnum = enumOf(
  'IncidentEnding',
  INCIDENT_ENDINGS,
  'ACCEPTED: a change was acknowledged. WITHDRAWN: its rule went, or its site is no longer watched.',
);

@Plain()
abstract class AlertReport {
  @Required(() => ID) id!: string;
  @Required(() => AlertKindEnum) kind!: AlertKind;
  @Required(() => String) domainName!: string;
  @Optional(() => String, 'The tracked page; null for the domain.') url!: string | null;
  @Optional(() => String, 'The metric or the tag.') subject!: string | null;
  @Required(() => String, 'Plain text, which may quote the site.') message!: string;
  @Optional(() => String) oldValue!: string | null;
  @Optional(() => String) newValue!: string | null;
}

@Plain('One thing wrong with one site, from its start to its end.')
export class Incident extends AlertReport {
  @Required(() => DateTime, 'When it was first noticed, before any re-test.') startedAt!: Date;
  @Optional(() => DateTime, 'Null while it is open.') resolvedAt!: Date | null;
  @Optional(() => IncidentEndingEnum) ending!: IncidentEnding | null;
  @Optional(() => DateTime) acknowledgedAt!: Date | null;
}

@Plain(`News of an incident. Kept for ${ALERT_LIMITS.keptDays} days.`)
export class Alert extends AlertReport {
  @Required(() => AlertEventEnum) event!: AlertEvent;
  @Required(() => ID) incidentId!: string;
  @Required(() => DateTime) raisedAt!: Date;
  @Required(() => String, 'For alertRaised(after:).') cursor!: string;
}

export const IncidentConnection = connectionOf('Incident', Incident);
export const AlertConnection = connectionOf('Alert', Alert);

@InputType()
export class IncidentFilter {
  @Optional(() => Boolean) isOpen?: boolean | null;
  @Optional(() => String) group?: string | null;
  @Optional(() => String) domain?: string | null;
  @Optional(() => [AlertKindEnum]) kinds?: AlertKind[] | null;
}

@Plain()
export class IncidentPayload extends Payload {
  @Optional(() => Incident) incident!: Incident | null;
}

@Plain()
export class AlertDeletionPayload extends Payload {
  @Optional(() => ID) deletedId!: string | null;
}
