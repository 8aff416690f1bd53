import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Mutation,
  Query,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import type { FedAlert } from '../model/alerts.ts';
import {
  Alert,
  AlertConnection,
  type AlertDeletionPayload,
  Incident,
  IncidentConnection,
  IncidentFilter,
  IncidentPayload,
} from '../schema/alerts.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { batched } from './batched.ts';
import type { Context } from './context.ts';
import { payload, toConnection } from './results.ts';

const loadIncident = batched(({ core, viewer }, ids: readonly string[]) =>
  core.incidents.getMany(viewer, ids),
);

export function deletion(id: string, deleted: Promise<void>): Promise<AlertDeletionPayload> {
  return payload<{ deletedId: string | null }>({ deletedId: null }, () =>
    deleted.then(() => ({ deletedId: id })),
  );
}

@Resolver(() => Incident)
export class IncidentResolver {
  @Query(() => IncidentConnection, { description: "The viewer's own, newest first." })
  async incidents(
    @Arg('filter', () => IncidentFilter, { nullable: true }) filter: IncidentFilter | null | undefined,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Incident>> {
    return toConnection(await core.incidents.list(viewer, filter ?? {}, page), (incident) => incident);
  }

  @Query(() => Incident, { nullable: true })
  incident(@Arg('id', () => ID) id: string, @Ctx() context: Context): Promise<Incident | null> {
    return loadIncident(context, id);
  }

  @Mutation(() => IncidentPayload, {
    description:
      'Ends its alerts, bar the recovery. A dropped score, lost tag or change of name servers is accepted as normal, which soon closes it.',
  })
  incidentAcknowledge(
    @Arg('id', () => ID) id: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<IncidentPayload> {
    return payload<{ incident: Incident | null }>({ incident: null }, async () => ({
      incident: await core.incidents.acknowledge(viewer, id),
    }));
  }
}

@Resolver(() => Alert)
export class AlertResolver {
  @Query(() => AlertConnection, { description: "The viewer's own, newest first." })
  async alerts(
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Alert>> {
    return toConnection(await core.alerts.feed.list(viewer, page), (alert) => alert);
  }

  @Subscription(() => Alert, {
    description:
      "Each new alert. After a reconnect, give the last one's cursor to get those that were missed.",
    subscribe: ({ args, context }: { args: { after?: string | null }; context: Context }) =>
      context.core.alerts.feed.watch(context.viewer, args.after ?? null),
  })
  alertRaised(
    @Arg('after', () => String, { nullable: true }) _after: string | null | undefined,
    @Root() alert: FedAlert,
  ): Alert {
    return alert;
  }

  @FieldResolver(() => Incident, { nullable: true, description: 'As it stands now.' })
  incident(
    @Root() { incidentId }: Pick<Alert, 'incidentId'>,
    @Ctx() context: Context,
  ): Promise<Incident | null> {
    return loadIncident(context, incidentId);
  }
}
