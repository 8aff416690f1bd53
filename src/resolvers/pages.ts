import { Arg, Args, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from 'type-graphql';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { Check, Domain } from '../schema/domain.ts';
import {
  Page,
  PageConnection,
  PageTrackInput,
  PageTrackPayload,
  PageUntrackPayload,
} from '../schema/page.ts';
import type { Context } from './context.ts';
import { payload, toConnection, toDomain } from './results.ts';

@Resolver(() => Page)
export class PageResolver {
  @Query(() => Page, {
    nullable: true,
    description: 'Null unless the viewer tracks it, or has had it scanned.',
  })
  page(@Arg('url', () => String) url: string, @Ctx() { core, viewer }: Context): Promise<Page | null> {
    return core.pages.find(viewer, url);
  }

  @Mutation(() => PageTrackPayload, {
    description: 'Audits pages on schedule. A bad URL is a user error with its index; the rest are tracked.',
  })
  pageTrack(
    @Arg('input', () => PageTrackInput) { domain, urls }: PageTrackInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<PageTrackPayload> {
    return payload({ pages: [] as Page[] }, () => core.pages.track(viewer, domain, urls));
  }

  @Mutation(() => PageUntrackPayload)
  pageUntrack(
    @Arg('urls', () => [String]) urls: string[],
    @Ctx() { core, viewer }: Context,
  ): Promise<PageUntrackPayload> {
    return payload({ untrackedUrls: [] as string[] }, async () => {
      const { untracked, refusals } = await core.pages.untrack(viewer, urls);
      return { untrackedUrls: untracked, refusals };
    });
  }

  @FieldResolver(() => Domain)
  domain(@Root() { domainName }: Pick<Page, 'domainName'>): Domain {
    return toDomain(domainName);
  }

  @FieldResolver(() => [Check], { description: 'One for each scanner that takes pages.' })
  checks(@Root() { id }: Pick<Page, 'id'>, @Ctx() context: Context): Promise<Check[]> {
    return context.checks.load(id);
  }
}

@Resolver(() => Domain)
export class DomainPagesResolver {
  @FieldResolver(() => PageConnection, { description: 'Those that the viewer tracks, in order of URL.' })
  async pages(
    @Root() { name }: Pick<Domain, 'name'>,
    @Args(() => PageArgs) request: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Page>> {
    return toConnection(await core.pages.list(viewer, name, request), (page) => page);
  }
}
