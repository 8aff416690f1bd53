import type { GraphQLResolveInfo } from 'graphql';
import { Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import type { DomainName } from '../model/domain-name.ts';
import { Availability } from '../schema/availability.ts';
import { Certificate } from '../schema/certificate.ts';
import { Dns } from '../schema/dns.ts';
import { Domain } from '../schema/domain.ts';
import { Site } from '../schema/site.ts';
import type { Context } from './context.ts';
import { Section } from './section.ts';

const AVAILABILITY = new Section(FOUND_AT.probe);
const DNS = new Section(FOUND_AT.dns);
const CERTIFICATE = new Section('ssl_expires_at');
const SITE = new Section(FOUND_AT.site);

@Resolver(() => Domain)
export class DomainSectionsResolver {
  @FieldResolver(() => Availability, { nullable: true })
  availability(
    @Root() domain: DomainName,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Availability | null> {
    return AVAILABILITY.read(domain, context, info);
  }

  @FieldResolver(() => Dns, { nullable: true })
  dns(
    @Root() domain: DomainName,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Dns | null> {
    return DNS.read(domain, context, info);
  }

  @FieldResolver(() => Certificate, {
    nullable: true,
    description: 'Also null when the tls check is OK and the site has no https.',
  })
  certificate(
    @Root() domain: DomainName,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Certificate | null> {
    return CERTIFICATE.read(domain, context, info);
  }

  @FieldResolver(() => Site, { nullable: true })
  site(
    @Root() domain: DomainName,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Site | null> {
    return SITE.read(domain, context, info);
  }
}
