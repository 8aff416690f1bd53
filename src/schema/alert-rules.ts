import { ID, InputType, Int } from 'type-graphql';
import {
  type AlertKind,
  DEFAULT_EXPIRY_DAYS,
  DEFAULT_SCORE_METRIC,
  SCORE_METRICS,
  type ScoreMetric,
} from '../model/alerts.ts';
import { AlertKindEnum } from './alerts.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const AlertMetricEnum = enumOf('AlertMetric', SCORE_METRICS);

@Plain()
abstract class AlertScope {
  @Required(() => ID) id!: string;
  @Optional(() => String) group!: string | null;
  @Optional(() => String, 'With no group either, it holds for all tracked domains.') domainName!:
    string | null;
}

@Plain("For each kind and metric, a domain's rule overrides its group's, and that the general one.")
export class AlertRule extends AlertScope {
  @Required(() => AlertKindEnum) kind!: AlertKind;
  @Optional(() => AlertMetricEnum) metric!: ScoreMetric | null;
  @Optional(() => Int) threshold!: number | null;
  @Required(() => [Int]) days!: number[];
  @Required(() => Boolean) isEnabled!: boolean;
}

@Plain()
export class AlertMute extends AlertScope {
  @Required(() => DateTime) until!: Date;
}

export const AlertRuleConnection = connectionOf('AlertRule', AlertRule);
export const AlertMuteConnection = connectionOf('AlertMute', AlertMute);

@InputType()
abstract class AlertScopeInput {
  @Optional(() => String) group?: string | null;
  @Optional(() => String, 'A tracked domain. With no group either, all of them.') domain?: string | null;
}

@InputType()
export class AlertRuleInput extends AlertScopeInput {
  @Required(() => AlertKindEnum) kind!: AlertKind;
  @Optional(() => AlertMetricEnum, `For scores. Default: ${DEFAULT_SCORE_METRIC}.`)
  metric?: ScoreMetric | null;
  @Optional(() => Int, 'For scores, from 1 to 100: the least good score, or the size of a drop.') threshold?:
    number | null;
  @Optional(
    () => [Int],
    `For expiry: the days left at which to alert. Default: ${DEFAULT_EXPIRY_DAYS.join(', ')}.`,
  )
  days?: number[] | null;
  @Optional(() => Boolean, 'False turns a wider rule off here.') isEnabled?: boolean | null;
}

@InputType()
export class AlertMuteInput extends AlertScopeInput {
  @Required(() => DateTime) until!: Date;
}

@Plain()
export class AlertRulePayload extends Payload {
  @Optional(() => AlertRule) rule!: AlertRule | null;
}

@Plain()
export class AlertMutePayload extends Payload {
  @Optional(() => AlertMute) mute!: AlertMute | null;
}
