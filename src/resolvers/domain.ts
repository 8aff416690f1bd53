import { Arg, Args, Ctx, FieldResolver, Int, Query, Resolver, Root, Subscription } from 'type-graphql';
import { isAdmin } from '../core/access.ts';
import { type DomainName, unicodeName } from '../model/domain-name.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { DateTime } from '../schema/date-time.ts';
import { type DnsHistoryEntry, DnsHistoryEntryConnection } from '../schema/dns.ts';
import { Check, Discovery, Domain, TrackedDomain } from '../schema/domain.ts';
import { columnView, type Context } from './context.ts';
import { toConnection, toDomain, toTrackedDomain } from './results.ts';

const ADMIN_ONLY = { nullable: true, description: 'For admins; null to others.' };

@Resolver(() => Domain)
export class DomainResolver {
  @Query(() => Domain, {
    nullable: true,
    description:
      'Takes a name as people paste it: a URL, www., any case, Unicode. Null when we hold nothing on it.',
  })
  async domain(
    @Arg('name', () => String) name: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<Domain | null> {
    const found = await core.domains.find(viewer, name);
    return found && toDomain(found.name);
  }

  @Subscription(() => Domain, {
    description: "Sends the domain now, then after each scanner's attempt on it, scheduled or requested.",
    subscribe: ({ args, context }: { args: { name: string }; context: Context }) =>
      context.core.domains.watch(context.viewer, args.name),
  })
  domainUpdated(
    @Arg('name', () => String) _name: string,
    @Root() { domain }: { domain: DomainName },
  ): Domain {
    return toDomain(domain.name);
  }

  @FieldResolver(() => String)
  unicodeName(@Root() { name }: DomainName): string {
    return unicodeName(name);
  }

  @FieldResolver(() => Domain, { nullable: true, description: 'For a subdomain, its registrable domain.' })
  async parent(@Root() { parent }: DomainName, @Ctx() context: Context): Promise<Domain | null> {
    const isInReach =
      parent !== null && (context.viewer.group === null || (await context.tracking.load(parent)));
    return isInReach ? toDomain(parent) : null;
  }

  @FieldResolver(() => TrackedDomain, { nullable: true, description: "The viewer's own tracking of it." })
  async tracking(@Root() { name }: DomainName, @Ctx() context: Context): Promise<TrackedDomain | null> {
    const tracked = await context.tracking.load(name);
    return tracked && toTrackedDomain(tracked);
  }

  @FieldResolver(() => Boolean, ADMIN_ONLY)
  async userManaged(@Root() domain: DomainName, @Ctx() context: Context): Promise<boolean | null> {
    if (!isAdmin(context.viewer)) return null;
    return (await context.facts(domain, columnView('user_managed'))) ?? false;
  }

  @FieldResolver(() => Int, ADMIN_ONLY)
  async refreshHours(@Root() domain: DomainName, @Ctx() context: Context): Promise<number | null> {
    if (!isAdmin(context.viewer)) return null;
    return context.facts(domain, columnView('refresh_hours'));
  }

  @FieldResolver(() => Discovery, { nullable: true })
  async discovery(@Root() domain: DomainName, @Ctx() context: Context): Promise<Discovery | null> {
    const [sighting, subdomains] = await Promise.all([
      context.sightings.load(domain.name),
      context.facts(domain, columnView('raw_subdomains')),
    ]);
    return sighting && { ...sighting, subdomains: subdomains ?? [] };
  }

  @FieldResolver(() => [Check], { description: 'One for each scanner, whether or not it has run.' })
  checks(@Root() { name }: DomainName, @Ctx() context: Context): Promise<Check[]> {
    return context.checks.load(name);
  }

  @FieldResolver(() => DnsHistoryEntryConnection, {
    description: 'Of one record type: by value, then oldest first.',
  })
  async dnsHistory(
    @Root() { name }: DomainName,
    @Arg('type', () => String) type: string,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core }: Context,
  ): Promise<Connection<DnsHistoryEntry>> {
    return toConnection(await core.domains.dnsHistory(name, type, page), (entry) => entry);
  }
}

@Resolver(() => Check)
export class CheckResolver {
  @FieldResolver(() => DateTime, { nullable: true, description: 'For watchers and admins; null to others.' })
  async nextDueAt(
    @Root() { domain, scanner }: Pick<Check, 'domain' | 'scanner'>,
    @Ctx() context: Context,
  ): Promise<Date | null> {
    return (await context.nextDue.load(domain)).get(scanner) ?? null;
  }
}
