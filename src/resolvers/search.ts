import { Arg, Args, Ctx, Int, Query, Resolver } from 'type-graphql';
import { checkedFirst, MAX_SUGGESTIONS } from '../core/search.ts';
import type { FacetField } from '../model/search-fields.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { Domain, DomainConnection } from '../schema/domain.ts';
import {
  Count,
  Coverage,
  DomainFilter,
  DomainOrder,
  Facet,
  FacetFieldEnum,
  TechnologySuggestion,
} from '../schema/search.ts';
import type { Context } from './context.ts';
import { toConnection, toDomain } from './results.ts';

type MaybeFilter = DomainFilter | null | undefined;

const Filter = Arg('filter', () => DomainFilter, { nullable: true });
const First = Arg('first', () => Int, { defaultValue: 10 });

@Resolver()
export class SearchResolver {
  @Query(() => DomainConnection, {
    description: "Without orderBy, the order is stable but of the store's choosing.",
  })
  async domains(
    @Filter filter: MaybeFilter,
    @Arg('orderBy', () => DomainOrder, { nullable: true }) orderBy: DomainOrder | null | undefined,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Domain>> {
    const order = orderBy ? { field: orderBy.field, descending: orderBy.descending ?? false } : null;
    return toConnection(await core.search.domains(viewer, filter ?? null, order, page), ({ name }) =>
      toDomain(name),
    );
  }

  @Query(() => Count)
  domainCount(@Filter filter: MaybeFilter, @Ctx() { core, viewer }: Context): Promise<Count> {
    return core.search.count(viewer, filter ?? null);
  }

  @Query(() => [Facet], { description: 'For each field, its `first` commonest values among the matches.' })
  domainFacets(
    @Filter filter: MaybeFilter,
    @Arg('fields', () => [FacetFieldEnum]) fields: FacetField[],
    @First first: number,
    @Ctx() { core, viewer }: Context,
  ): Promise<Facet[]> {
    return core.search.facets(viewer, filter ?? null, fields, first);
  }

  @Query(() => Coverage, { description: 'How many domains match but for values that are not measured yet.' })
  domainCoverage(@Filter filter: MaybeFilter, @Ctx() { core, viewer }: Context): Promise<Coverage> {
    return core.search.coverage(viewer, filter ?? null);
  }

  @Query(() => [Domain], {
    description: 'For autocomplete: some of the domains whose name starts so, by name.',
  })
  async domainSuggestions(
    @Arg('prefix', () => String) prefix: string,
    @First first: number,
    @Ctx() { core, viewer }: Context,
  ): Promise<Domain[]> {
    return (await core.search.suggestions(viewer, prefix, first)).map((name) => toDomain(name));
  }

  @Query(() => [TechnologySuggestion], {
    description: 'For autocomplete: technologies with a word that starts so.',
  })
  technologySuggestions(
    @Arg('prefix', () => String) prefix: string,
    @First first: number,
    @Ctx() { core }: Context,
  ): Promise<TechnologySuggestion[]> {
    return core.search.technologies.suggestions(prefix, checkedFirst(first, MAX_SUGGESTIONS));
  }
}
