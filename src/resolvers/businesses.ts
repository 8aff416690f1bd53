import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import { MAX_PER_DOMAIN } from '../core/businesses/reader.ts';
import type { Business as Listed } from '../model/business.ts';
import type { DomainName } from '../model/domain-name.ts';
import { Business, BusinessConnection, BusinessFilter } from '../schema/business.ts';
import {
  BusinessSearch,
  BusinessSearchDeletePayload,
  BusinessSearchInput,
  BusinessSearchPayload,
} from '../schema/business-search.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { Domain } from '../schema/domain.ts';
import type { Context, FactsView } from './context.ts';
import { payload, toConnection, toDomain } from './results.ts';

const IS_HELD: FactsView<true> = { columns: [], of: () => true };

@Resolver(() => Business)
export class BusinessResolver {
  @Query(() => BusinessConnection, {
    description: "In order of arrival. A group's key gets those of its domains.",
  })
  async businesses(
    @Arg('filter', () => BusinessFilter, { nullable: true }) filter: BusinessFilter | null,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Business>> {
    return toConnection(await core.businesses.list(viewer, filter ?? null, page), (business) => business);
  }

  @FieldResolver(() => Domain, {
    nullable: true,
    description: 'Null for a page on a shared site, and for a domain that the admission rules kept out.',
  })
  async domain(@Root() { domainName }: Listed, @Ctx() context: Context): Promise<Domain | null> {
    const domain = domainName === null ? null : toDomain(domainName);
    return domain && (await context.facts(domain, IS_HELD)) && domain;
  }

  @Query(() => [BusinessSearch], { description: 'Admins only. Oldest first.' })
  businessSearches(@Ctx() { core, viewer }: Context): Promise<BusinessSearch[]> {
    return core.businessSearches.list(viewer);
  }

  @Mutation(() => BusinessSearchPayload, { description: 'Admins only.' })
  businessSearchCreate(
    @Arg('input', () => BusinessSearchInput) input: BusinessSearchInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<BusinessSearchPayload> {
    return payload<{ search: BusinessSearch | null }>({ search: null }, async () => ({
      search: await core.businessSearches.create(viewer, input),
    }));
  }

  @Mutation(() => BusinessSearchDeletePayload, { description: 'Admins only. Its listings stay.' })
  businessSearchDelete(
    @Arg('id', () => ID) id: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<BusinessSearchDeletePayload> {
    return payload<{ deletedId: string | null }>({ deletedId: null }, async () => {
      await core.businessSearches.delete(viewer, id);
      return { deletedId: id };
    });
  }
}

@Resolver(() => Domain)
export class DomainBusinessesResolver {
  @FieldResolver(() => [Business], { description: `The first ${MAX_PER_DOMAIN} whose website is on it.` })
  businesses(@Root() { name }: DomainName, @Ctx() context: Context): Promise<Business[]> {
    return context.businesses.load(name);
  }
}
