import type { GraphQLResolveInfo } from 'graphql';
import { Ctx, FieldResolver, Info, Query, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import { CATEGORY_MEANINGS, SITE_TYPE_MEANINGS } from '../model/classification.ts';
import type { DomainName } from '../model/domain-name.ts';
import { Classification, Taxonomy, type TaxonomyEntry } from '../schema/classification.ts';
import { Domain } from '../schema/domain.ts';
import { Market } from '../schema/site.ts';
import type { Context } from './context.ts';
import { Section } from './section.ts';

const CLASSIFICATION = new Section(FOUND_AT.classify);
const MARKET = new Section(FOUND_AT.site);

function entriesOf(meanings: Record<string, string>): TaxonomyEntry[] {
  return Object.entries(meanings).map(([name, description]) => ({ name, description }));
}

@Resolver(() => Domain)
export class ClassificationResolver {
  @FieldResolver(() => Classification, { nullable: true })
  classification(
    @Root() domain: DomainName,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Classification | null> {
    return CLASSIFICATION.read(domain, context, info);
  }

  @FieldResolver(() => Market, { nullable: true, description: 'Found by the site scanner.' })
  market(
    @Root() domain: DomainName,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Market | null> {
    return MARKET.read(domain, context, info);
  }

  @Query(() => Taxonomy)
  taxonomy(): Taxonomy {
    return { siteTypes: entriesOf(SITE_TYPE_MEANINGS), categories: entriesOf(CATEGORY_MEANINGS) };
  }
}
