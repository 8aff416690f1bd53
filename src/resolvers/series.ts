import { Arg, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Metric } from '../model/metrics.ts';
import type { Bucket } from '../model/series.ts';
import { Audited, BucketEnum, MetricEnum, SeriesPoint } from '../schema/audited.ts';
import { DateTime } from '../schema/date-time.ts';
import type { Context, Subject } from './context.ts';

@Resolver(() => Audited)
export class SeriesResolver {
  @FieldResolver(() => [SeriesPoint], {
    description: 'For charts: a point for every bucket, oldest first. By default, the 30 days up to now.',
  })
  series(
    @Root() { id }: Subject,
    @Arg('metric', () => MetricEnum) metric: Metric,
    @Arg('from', () => DateTime, { nullable: true }) from: Date | null,
    @Arg('to', () => DateTime, { nullable: true }) to: Date | null,
    @Arg('bucket', () => BucketEnum, { nullable: true, defaultValue: 'DAY' }) bucket: Bucket | null,
    @Ctx() { core }: Context,
  ): Promise<SeriesPoint[]> {
    return core.history.series(id, metric, bucket ?? 'DAY', { from, to });
  }
}
