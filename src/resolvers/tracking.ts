import { Arg, Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql';
import { User } from '../schema/account.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import {
  DomainTrackInput,
  DomainTrackPayload,
  DomainUntrackPayload,
  type TrackedDomain,
  TrackedDomainConnection,
} from '../schema/domain.ts';
import type { Context } from './context.ts';
import { payload, toConnection, toTrackedDomain } from './results.ts';

@Resolver(() => User)
export class TrackingResolver {
  @Mutation(() => DomainTrackPayload, {
    description:
      'Tracks up to 1,000 names for the viewer. A bad name is a user error with its index; the rest are tracked. Tracking again keeps what is omitted.',
  })
  domainTrack(
    @Arg('input', () => DomainTrackInput) input: DomainTrackInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<DomainTrackPayload> {
    return payload<{ trackedDomains: TrackedDomain[] }>({ trackedDomains: [] }, async () => {
      const { tracked, refusals } = await core.tracking.track(viewer, input);
      return { trackedDomains: tracked.map(toTrackedDomain), refusals };
    });
  }

  @Mutation(() => DomainUntrackPayload, {
    description: 'Up to 1,000 names. What was found about them stays.',
  })
  domainUntrack(
    @Arg('names', () => [String]) names: string[],
    @Ctx() { core, viewer }: Context,
  ): Promise<DomainUntrackPayload> {
    return payload<{ untrackedNames: string[] }>({ untrackedNames: [] }, async () => {
      const { untracked, refusals } = await core.tracking.untrack(viewer, names);
      return { untrackedNames: untracked, refusals };
    });
  }

  @FieldResolver(() => TrackedDomainConnection, { description: 'In order of name.' })
  async trackedDomains(
    @Root() user: Pick<User, 'id'>,
    @Arg('group', () => String, { nullable: true }) group: string | null | undefined,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<TrackedDomain>> {
    return toConnection(await core.tracking.list(viewer, user.id, group ?? null, page), toTrackedDomain);
  }
}
