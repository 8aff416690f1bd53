import { Int } from 'type-graphql';
import {
  type Hop as HopValue,
  HOP_KINDS,
  SITE_STATUSES,
  type SiteStatus,
  type Variation as VariationValue,
} from '../model/findings.ts';
import { DateTime } from './date-time.ts';
import { Column, enumOf, Optional, Plain, Required } from './decorators.ts';

export const SiteStatusEnum = enumOf(
  'SiteStatus',
  SITE_STATUSES,
  'BLOCKED: a server answered, with a bot challenge.',
);
const HopKindEnum = enumOf('HopKind', HOP_KINDS, 'REFRESH: a meta refresh or a Refresh header.');

@Plain('One redirect.')
export class Hop implements HopValue {
  @Required(() => String) url!: string;
  @Required(() => Int) statusCode!: number;
  @Required(() => HopKindEnum) kind!: HopValue['kind'];
  @Required(() => String) location!: string;
}

@Plain('One of the four home page URLs: http or https, with or without www.')
export class Variation implements VariationValue {
  @Required(() => String) url!: string;
  @Required(() => Boolean, 'It ended on a 2xx page that is not a bot challenge.') success!: boolean;
  @Optional(() => Int, 'Of the last reply; null when none came.') statusCode!: number | null;
  @Optional(() => String) finalUrl!: string | null;
  @Optional(() => Int) redirectCount!: number | null;
  @Required(() => [Hop]) hops!: Hop[];
  @Optional(() => String) ipAddress!: string | null;
  @Optional(() => String) reasonCode!: string | null;
  @Optional(() => String) reason!: string | null;
}

@Plain()
export class Availability {
  @Column('site_status') @Required(() => SiteStatusEnum) status!: SiteStatus;
  @Column('status_reason_code') @Optional(() => String) reasonCode!: string | null;
  @Column('status_reason') @Optional(() => String, 'Why the home page could not be read.') reason!:
    string | null;
  @Column('is_parked') @Optional(() => Boolean, 'Null when there was no page to judge.') isParked!:
    boolean | null;
  @Column('final_url') @Optional(() => String) finalUrl!: string | null;
  @Column('redirects_to')
  @Optional(() => String, 'The other domain that the home page ends on.')
  redirectsTo!: string | null;
  @Column('response_time_ms') @Optional(() => Int, "To the final page's first byte.") responseTimeMs!:
    number | null;
  @Column('probe_warnings')
  @Required(() => [String], 'Such as a malformed header or a truncated reply.')
  warnings!: string[];
  @Column('variations') @Required(() => [Variation]) variations!: Variation[];
  @Column('updated') @Required(() => DateTime) foundAt!: Date;
}
