import { ArgsType, Float, ID, Int, InterfaceType } from 'type-graphql';
import { METRICS } from '../model/metrics.ts';
import { BUCKETS } from '../model/series.ts';
import { PageArgs } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';

@InterfaceType({ description: "What audits run on: a domain's home page, or one of the viewer's own pages." })
export abstract class Audited {
  @Required(() => ID) id!: string;
}

@ArgsType()
export class HistoryArgs extends PageArgs {
  @Optional(() => DateTime, 'At or after this time.') from?: Date | null;
  @Optional(() => DateTime, 'Before this time.') to?: Date | null;
}

export const MetricEnum = enumOf('Metric', Object.values(METRICS).flat());
export const BucketEnum = enumOf('Bucket', BUCKETS, 'In UTC. Weeks start on Monday.');

@Plain()
export class SeriesPoint {
  @Required(() => DateTime, 'The start of the bucket.') at!: Date;
  @Optional(() => Float, 'The mean. Null when no audit succeeded in the bucket: draw a gap.') value!:
    number | null;
  @Optional(() => Float) min!: number | null;
  @Optional(() => Float) max!: number | null;
  @Required(() => Int) count!: number;
}
