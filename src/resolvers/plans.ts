import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type * as model from '../model/plan.ts';
import { User } from '../schema/account.ts';
import { Plan, PlanSetInput, PlanSetPayload, PlanStatus, StripePagePayload, Usage } from '../schema/plan.ts';
import type { Context } from './context.ts';
import { payload } from './results.ts';

const NO_URL: { url: string | null } = { url: null };
const NO_STATUS: { planStatus: PlanStatus | null } = { planStatus: null };

function toPlan({ core }: Context, plan: model.Plan): Plan {
  return { ...plan, isForSale: core.subscriptions.sells(plan) };
}

function toStatus(context: Context, { plan, subscription, ...rest }: model.PlanStatus): PlanStatus {
  const shown = (given: model.Plan | null): Plan | null => given && toPlan(context, given);
  return {
    ...rest,
    plan: shown(plan),
    subscription: subscription && { ...subscription, plan: shown(subscription.plan) },
  };
}

async function statusOf(context: Context, userId: string): Promise<PlanStatus> {
  return toStatus(context, await context.core.plans.status(context.viewer, userId));
}

@Resolver(() => User)
export class PlansResolver {
  @Query(() => [Plan], { description: 'Empty when none are configured.' })
  plans(@Ctx() context: Context): Plan[] {
    return context.core.plans.list(context.viewer).map((plan) => toPlan(context, plan));
  }

  @Query(() => PlanStatus)
  planStatus(
    @Arg('userId', () => ID, { nullable: true, description: 'Admins only; default the viewer.' })
    userId: string | null | undefined,
    @Ctx() context: Context,
  ): Promise<PlanStatus> {
    return statusOf(context, userId ?? context.viewer.id);
  }

  @FieldResolver(() => Plan, { nullable: true, description: 'Null when nothing is limited.' })
  async plan(@Root() user: Pick<User, 'id'>, @Ctx() context: Context): Promise<Plan | null> {
    return (await statusOf(context, user.id)).plan;
  }

  @FieldResolver(() => Usage)
  usage(@Root() user: Pick<User, 'id'>, @Ctx() { core, viewer }: Context): Promise<Usage> {
    return core.plans.usage(viewer, user.id);
  }

  @Mutation(() => PlanSetPayload, { description: 'Admins only. A downgrade deletes nothing.' })
  planSet(
    @Arg('input', () => PlanSetInput) input: PlanSetInput,
    @Ctx() context: Context,
  ): Promise<PlanSetPayload> {
    return payload(NO_STATUS, async () => ({
      planStatus: toStatus(context, await context.core.plans.set(context.viewer, input)),
    }));
  }

  @Mutation(() => StripePagePayload, {
    description: "Opens Stripe's checkout, and ends the viewer's earlier ones.",
  })
  checkoutCreate(
    @Arg('plan', () => ID) plan: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<StripePagePayload> {
    return payload(NO_URL, async () => ({ url: await core.subscriptions.checkout(viewer, plan) }));
  }

  @Mutation(() => StripePagePayload, {
    description: "Opens Stripe's portal, to change or cancel a subscription.",
  })
  billingPortalCreate(@Ctx() { core, viewer }: Context): Promise<StripePagePayload> {
    return payload(NO_URL, async () => ({ url: await core.subscriptions.portal(viewer) }));
  }
}

@Resolver(() => PlanStatus)
export class PlanStatusResolver {
  @FieldResolver(() => Usage)
  usage(@Root() { id }: Pick<PlanStatus, 'id'>, @Ctx() { core, viewer }: Context): Promise<Usage> {
    return core.plans.usage(viewer, id);
  }
}
