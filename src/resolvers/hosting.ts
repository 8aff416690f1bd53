import type { GraphQLResolveInfo } from 'graphql';
import { Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import type { DomainName } from '../model/domain-name.ts';
import { Domain } from '../schema/domain.ts';
import { Hosting } from '../schema/hosting.ts';
import type { Context } from './context.ts';
import { Section } from './section.ts';

const HOSTING = new Section(FOUND_AT.geo);

@Resolver(() => Domain)
export class HostingResolver {
  @FieldResolver(() => Hosting, { nullable: true })
  hosting(
    @Root() domain: DomainName,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Hosting | null> {
    return HOSTING.read(domain, context, info);
  }
}
