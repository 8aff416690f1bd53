import { Arg, Args, Ctx, Query, Resolver } from 'type-graphql';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { type Domain, DomainConnection } from '../schema/domain.ts';
import { Count, DomainFilter, DomainOrder, ORDER_COLUMNS } from '../schema/search.ts';
import type { Context } from './context.ts';
import { toConnection, toDomain } from './results.ts';

@Resolver()
export class SearchResolver {
  @Query(() => DomainConnection, {
    description: "Without orderBy, the order is stable but of the store's choosing.",
  })
  async domains(
    @Arg('filter', () => DomainFilter, { nullable: true }) filter: DomainFilter | null | undefined,
    @Arg('orderBy', () => DomainOrder, { nullable: true }) orderBy: DomainOrder | null | undefined,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Domain>> {
    const order = orderBy
      ? { column: ORDER_COLUMNS[orderBy.field], descending: orderBy.descending ?? false }
      : null;
    return toConnection(await core.search.domains(viewer, filter ?? null, order, page), ({ name }) =>
      toDomain(name),
    );
  }

  @Query(() => Count)
  domainCount(
    @Arg('filter', () => DomainFilter, { nullable: true }) filter: DomainFilter | null | undefined,
    @Ctx() { core, viewer }: Context,
  ): Promise<Count> {
    return core.search.count(viewer, filter ?? null);
  }
}
