import { Arg, Args, Ctx, FieldResolver, Float, Int, Query, Resolver, Root } from 'type-graphql';
import { DEFAULT_SCORE_METRIC } from '../model/alerts.ts';
import type { Metric } from '../model/metrics.ts';
import type { PortfolioOrder } from '../model/portfolio.ts';
import { MetricEnum } from '../schema/audited.ts';
import { PageArgs } from '../schema/connections.ts';
import { Domain } from '../schema/domain.ts';
import {
  PortfolioConnection,
  PortfolioFilter,
  PortfolioOrderEnum,
  PortfolioSite,
} from '../schema/portfolio.ts';
import { batched } from './batched.ts';
import type { Context } from './context.ts';
import { toConnection, toDomain } from './results.ts';

type Named = Pick<PortfolioSite, 'name'>;
type Sparkline = (number | null)[];

interface SparklineRequest extends Named {
  metric: Metric;
  days: number;
}

const DEFAULT_DAYS = 30;

/** One read for each kind of sparkline in the operation. */
const loadSparkline = batched(async ({ core }, requests: readonly SparklineRequest[]) => {
  const lines = new Map<SparklineRequest, Sparkline | undefined>();
  for (const alike of Map.groupBy(requests, ({ metric, days }) => `${metric} ${days}`).values()) {
    const { metric, days } = alike[0] as SparklineRequest;
    const found = await core.portfolio.sparklines(
      alike.map(({ name }) => name),
      metric,
      days,
    );
    for (const [index, request] of alike.entries()) lines.set(request, found[index]);
  }
  return requests.map((request) => lines.get(request) ?? []);
});

@Resolver(() => PortfolioSite)
export class PortfolioResolver {
  @Query(() => PortfolioConnection, { description: "How the viewer's tracked sites stand." })
  async portfolio(
    @Arg('filter', () => PortfolioFilter, { nullable: true }) filter: PortfolioFilter | null | undefined,
    @Arg('orderBy', () => PortfolioOrderEnum, { nullable: true, defaultValue: 'WORST_FIRST' })
    order: PortfolioOrder | null,
    @Args(() => PageArgs) request: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<PortfolioConnection> {
    const page = await core.portfolio.list(viewer, filter ?? {}, order ?? 'WORST_FIRST', request);
    const { totalCount, problemCounts } = page;
    return Object.assign(
      toConnection(page, (site) => site),
      { totalCount, problemCounts },
    );
  }

  @FieldResolver(() => Domain)
  domain(@Root() { name }: Named): Domain {
    return toDomain(name);
  }

  @FieldResolver(() => [Float], {
    nullable: 'items',
    description: 'The mean of each UTC day, for up to 90, ending with today. A day without an audit is null.',
  })
  sparkline(
    @Root() { name }: Named,
    @Arg('metric', () => MetricEnum, { nullable: true, defaultValue: DEFAULT_SCORE_METRIC })
    metric: Metric | null,
    @Arg('days', () => Int, { nullable: true, defaultValue: DEFAULT_DAYS }) days: number | null,
    @Ctx() context: Context,
  ): Promise<Sparkline> {
    return loadSparkline(context, {
      name,
      metric: metric ?? DEFAULT_SCORE_METRIC,
      days: days ?? DEFAULT_DAYS,
    });
  }
}
