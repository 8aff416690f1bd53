import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from 'type-graphql';
import { type Connection, PageArgs } from '../schema/connections.ts';
import {
  ShortlistEstimate,
  ShortlistInput,
  ShortlistScan,
  ShortlistScanConnection,
  ShortlistScanPayload,
  ShortlistStartPayload,
} from '../schema/shortlist.ts';
import type { Context } from './context.ts';
import { payload, toConnection } from './results.ts';

const NONE: Omit<ShortlistStartPayload, 'userErrors'> = { shortlistScan: null, estimate: null };

@Resolver()
export class ShortlistResolver {
  @Query(() => ShortlistEstimate, { description: 'What shortlistScanStart would take. It queues nothing.' })
  shortlistEstimate(
    @Arg('input', () => ShortlistInput) input: ShortlistInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<ShortlistEstimate> {
    return core.shortlists.estimate(viewer, input);
  }

  @Query(() => ShortlistScan, { nullable: true, description: "Null unless it is the viewer's own." })
  shortlistScan(
    @Arg('id', () => ID) id: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<ShortlistScan | null> {
    return core.shortlists.get(viewer, id);
  }

  @Query(() => ShortlistScanConnection, { description: "The viewer's own, newest first." })
  async shortlistScans(
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<ShortlistScan>> {
    return toConnection(await core.shortlists.list(viewer, page), (scan) => scan);
  }

  @Mutation(() => ShortlistStartPayload, {
    description: 'Scans what a filter matches now, a few domains at a time.',
  })
  shortlistScanStart(
    @Arg('input', () => ShortlistInput) input: ShortlistInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<ShortlistStartPayload> {
    return payload(NONE, () => core.shortlists.start(viewer, input));
  }

  @Mutation(() => ShortlistScanPayload, { description: 'What has been found stays.' })
  shortlistScanCancel(
    @Arg('id', () => ID) id: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<ShortlistScanPayload> {
    return payload(NONE, async () => ({ ...NONE, shortlistScan: await core.shortlists.cancel(viewer, id) }));
  }
}
