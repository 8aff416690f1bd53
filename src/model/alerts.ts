import { type Metric, METRICS } from './metrics.ts';

export const ALERT_KINDS = [
  'DOWN',
  'SCORE_BELOW',
  'SCORE_DROP',
  'CERTIFICATE_EXPIRING',
  'REGISTRATION_EXPIRING',
  'TAG_LOST',
  'CONSENT_PROBLEM',
  'NAME_SERVERS_CHANGED',
] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

export type ScoreMetric = Extract<Metric, `${string}_SCORE`>;
export const SCORE_METRICS = METRICS.lighthouse.filter((name): name is ScoreMetric =>
  name.endsWith('_SCORE'),
);
export const DEFAULT_SCORE_METRIC = 'MOBILE_PERFORMANCE_SCORE';
export const DEFAULT_EXPIRY_DAYS = [30, 14, 7];

export const ALERT_LIMITS = {
  channels: 50,
  scopes: 110_000,
  expirySteps: 10,
  expiryDays: 365,
  muteDays: 366,
  testsPerHour: 60,
  perMessage: 500,
  linesPerMessage: 50,
  keptDays: 90,
};

/** The scanner whose facts each kind rests on. */
export const SCANNER_OF = {
  DOWN: 'probe',
  SCORE_BELOW: 'lighthouse',
  SCORE_DROP: 'lighthouse',
  CERTIFICATE_EXPIRING: 'tls',
  REGISTRATION_EXPIRING: 'whois',
  TAG_LOST: 'tags',
  CONSENT_PROBLEM: 'tags',
  NAME_SERVERS_CHANGED: 'dns',
} as const satisfies Record<AlertKind, string>;

/** With neither, all that the user tracks. */
export interface Scope {
  group: string | null;
  domainName: string | null;
}

export interface Rule {
  kind: AlertKind;
  metric: ScoreMetric | null;
  /** The score to stay at or above, or the size of a drop. */
  threshold: number | null;
  /** Descending. */
  days: number[];
  isEnabled: boolean;
}

export interface ScopedRule extends Rule, Scope {
  id: string;
}

export interface Mute extends Scope {
  id: string;
  until: Date;
}

export const INCIDENT_ENDINGS = ['RECOVERED', 'ACCEPTED', 'WITHDRAWN'] as const;
export type IncidentEnding = (typeof INCIDENT_ENDINGS)[number];

/** What an incident and its alerts say alike. */
export interface Report {
  kind: AlertKind;
  domainName: string;
  /** Null unless it is about a tracked page. */
  url: string | null;
  /** The metric or the tag. */
  subject: string | null;
  message: string;
  oldValue: string | null;
  newValue: string | null;
}

export interface Incident extends Report {
  id: string;
  startedAt: Date;
  resolvedAt: Date | null;
  ending: IncidentEnding | null;
  acknowledgedAt: Date | null;
}

export const ALERT_EVENTS = ['OPENED', 'ESCALATED', 'RECOVERED'] as const;
export type AlertEvent = (typeof ALERT_EVENTS)[number];

export interface Alert extends Report {
  id: string;
  incidentId: string;
  event: AlertEvent;
  group: string | null;
  raisedAt: Date;
}

/** An alert at its place in a user's feed. */
export interface FedAlert extends Alert {
  cursor: string;
}

/** The kinds that rest on a change. Acknowledging one accepts the new state as normal. */
export const CHANGE_KINDS: readonly AlertKind[] = ['SCORE_DROP', 'TAG_LOST', 'NAME_SERVERS_CHANGED'];
/** The kinds that one look cannot settle. */
export const RETESTED_KINDS: readonly AlertKind[] = ['DOWN', 'SCORE_BELOW', 'SCORE_DROP'];

/** Something wrong with one target, from the first suspicion to its end. */
export interface Trouble extends Pick<Report, 'kind' | 'subject' | 'message' | 'oldValue' | 'newValue'> {
  id: string;
  startedAt: Date;
  /** Until then it is not an incident. */
  isConfirmed: boolean;
  /** The level that the user last heard of; 0 for none. */
  toldLevel: number;
  alertCount: number;
  retestedAt: Date | null;
}

/** Alerts on their way to a channel; none for a test. A repeat has the same id. */
export interface Message {
  id: string;
  createdAt: Date;
  alerts: Alert[];
}

export const CHANNEL_KINDS = ['WEBHOOK', 'SLACK', 'EMAIL'] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];

export interface Channel {
  id: string;
  kind: ChannelKind;
  name: string;
  /** Without the path of a URL, which is often its secret. */
  destination: string;
  group: string | null;
  isEnabled: boolean;
  disabledReason: string | null;
}

export const DELIVERY_STATES = ['PENDING', 'DELIVERED', 'FAILED'] as const;

/** One message to one channel. */
export interface Delivery {
  id: string;
  channelId: string;
  state: (typeof DELIVERY_STATES)[number];
  isTest: boolean;
  alertIds: string[];
  createdAt: Date;
  attempts: number;
  lastAttemptAt: Date | null;
  nextAttemptAt: Date | null;
  lastError: string | null;
}
