import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from 'type-graphql';
import {
  AlertChannel,
  AlertChannelCreateInput,
  AlertChannelCreatePayload,
  AlertChannelPayload,
  AlertChannelTestPayload,
  AlertChannelUpdateInput,
  type AlertDelivery,
  AlertDeliveryConnection,
} from '../schema/alert-channels.ts';
import { AlertDeletionPayload } from '../schema/alerts.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { deletion } from './alerts.ts';
import type { Context } from './context.ts';
import { payload, toConnection } from './results.ts';

@Resolver()
export class AlertChannelResolver {
  @Query(() => [AlertChannel], { description: 'In order of name.' })
  alertChannels(@Ctx() { core, viewer }: Context): Promise<AlertChannel[]> {
    return core.alerts.channels.list(viewer);
  }

  @Query(() => AlertDeliveryConnection, { description: 'Newest first.' })
  async alertDeliveries(
    @Arg('channelId', () => ID, { nullable: true }) channelId: string | null | undefined,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<AlertDelivery>> {
    return toConnection(
      await core.alerts.deliveries.list(viewer, channelId ?? null, page),
      (delivery) => delivery,
    );
  }

  @Mutation(() => AlertChannelCreatePayload, { description: 'It gets the alerts from now on.' })
  alertChannelCreate(
    @Arg('input', () => AlertChannelCreateInput) input: AlertChannelCreateInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<AlertChannelCreatePayload> {
    return payload<{ channel: AlertChannel | null; secret: string | null }>(
      { channel: null, secret: null },
      () => core.alerts.channels.create(viewer, input),
    );
  }

  @Mutation(() => AlertChannelPayload, {
    description: 'What is raised while it is disabled is never sent to it.',
  })
  alertChannelUpdate(
    @Arg('id', () => ID) id: string,
    @Arg('input', () => AlertChannelUpdateInput) input: AlertChannelUpdateInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<AlertChannelPayload> {
    return payload<{ channel: AlertChannel | null }>({ channel: null }, async () => ({
      channel: await core.alerts.channels.update(viewer, id, input),
    }));
  }

  @Mutation(() => AlertDeletionPayload)
  alertChannelDelete(
    @Arg('id', () => ID) id: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<AlertDeletionPayload> {
    return deletion(id, core.alerts.channels.delete(viewer, id));
  }

  @Mutation(() => AlertChannelTestPayload, {
    description: 'Sends a test message, once, and waits for the result.',
  })
  alertChannelTest(
    @Arg('id', () => ID) id: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<AlertChannelTestPayload> {
    return payload<{ delivery: AlertDelivery | null }>({ delivery: null }, async () => ({
      delivery: await core.alerts.channels.test(viewer, id),
    }));
  }
}
