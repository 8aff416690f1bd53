import type { GraphQLResolveInfo } from 'graphql';
import { Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import { type DomainName, splitName } from '../model/domain-name.ts';
import { registeredName } from '../model/registration.ts';
import { Domain } from '../schema/domain.ts';
import { Registration } from '../schema/registration.ts';
import { columnView, type Context } from './context.ts';
import { Section } from './section.ts';

const REGISTRATION = new Section(FOUND_AT.whois);
const ANSWERED_AT = columnView('registry_answered_at');

/** A subdomain's own row holds a copy, and the registered name's row may be newer. */
async function newestHolder(domain: DomainName, above: DomainName, context: Context): Promise<DomainName> {
  const [own, theirs] = await Promise.all([domain, above].map((name) => context.facts(name, ANSWERED_AT)));
  return theirs && (!own || theirs > own) ? above : domain;
}

@Resolver(() => Domain)
export class RegistrationResolver {
  @FieldResolver(() => Registration, {
    nullable: true,
    description: 'A subdomain shows that of the name above it that the registry holds.',
  })
  async registration(
    @Root() domain: DomainName,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Registration | null> {
    const name = registeredName(domain.name);
    const holder = name === domain.name ? domain : await newestHolder(domain, splitName(name), context);
    return REGISTRATION.read(holder, context, info);
  }
}
