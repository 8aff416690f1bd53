import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from 'type-graphql';
import {
  type AlertMute,
  AlertMuteConnection,
  AlertMuteInput,
  AlertMutePayload,
  type AlertRule,
  AlertRuleConnection,
  AlertRuleInput,
  AlertRulePayload,
} from '../schema/alert-rules.ts';
import { AlertDeletionPayload } from '../schema/alerts.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { deletion } from './alerts.ts';
import type { Context } from './context.ts';
import { payload, toConnection } from './results.ts';

@Resolver()
export class AlertRuleResolver {
  @Query(() => AlertRuleConnection, { description: "The general ones, then domains', then groups'." })
  async alertRules(
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<AlertRule>> {
    return toConnection(await core.alerts.rules.rules(viewer, page), (rule) => rule);
  }

  @Query(() => AlertMuteConnection, { description: 'Those in force.' })
  async alertMutes(
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<AlertMute>> {
    return toConnection(await core.alerts.rules.mutes(viewer, page), (mute) => mute);
  }

  @Mutation(() => AlertRulePayload, { description: 'Replaces the rule of the same scope, kind and metric.' })
  alertRuleSet(
    @Arg('input', () => AlertRuleInput) input: AlertRuleInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<AlertRulePayload> {
    return payload<{ rule: AlertRule | null }>({ rule: null }, async () => ({
      rule: await core.alerts.rules.set(viewer, input),
    }));
  }

  @Mutation(() => AlertDeletionPayload)
  alertRuleDelete(
    @Arg('id', () => ID) id: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<AlertDeletionPayload> {
    return deletion(id, core.alerts.rules.delete(viewer, id));
  }

  @Mutation(() => AlertMutePayload, {
    description: 'Incidents are still recorded. Those that are open when the mute ends are told then.',
  })
  alertMuteSet(
    @Arg('input', () => AlertMuteInput) input: AlertMuteInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<AlertMutePayload> {
    return payload<{ mute: AlertMute | null }>({ mute: null }, async () => ({
      mute: await core.alerts.rules.mute(viewer, input),
    }));
  }

  @Mutation(() => AlertDeletionPayload)
  alertMuteDelete(
    @Arg('id', () => ID) id: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<AlertDeletionPayload> {
    return deletion(id, core.alerts.rules.unmute(viewer, id));
  }
}
