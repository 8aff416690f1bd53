import { Args, Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import type { TimelineEntry } from '../model/changes.ts';
import { Audited } from '../schema/audited.ts';
import type { Connection } from '../schema/connections.ts';
import { type Change, ChangeConnection, ChangesArgs, TimelineArgs } from '../schema/timeline.ts';
import type { Context, Subject } from './context.ts';
import { toConnection, toDomain } from './results.ts';

function toChange(entry: TimelineEntry): Change {
  return { ...entry, domain: toDomain(entry.domainName) };
}

@Resolver(() => Audited)
export class TimelineResolver {
  @Query(() => ChangeConnection, {
    description:
      "Changes to the viewer's tracked domains and pages, newest first. Without `from`, a year of them.",
  })
  async timeline(
    @Args(() => TimelineArgs) args: TimelineArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Change>> {
    return toConnection(await core.timeline.ofPortfolio(viewer, args), toChange);
  }

  @FieldResolver(() => ChangeConnection, {
    description: "Newest first. A page's changes are not among its domain's.",
  })
  async changes(
    @Root() { id, domainName }: Subject & { domainName?: string },
    @Args(() => ChangesArgs) args: ChangesArgs,
    @Ctx() { core }: Context,
  ): Promise<Connection<Change>> {
    return toConnection(await core.timeline.ofTarget(id, domainName ?? id, args), toChange);
  }
}
