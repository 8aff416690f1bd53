import type { TrackedDomain } from '../../model/account.ts';
import { quote } from '../../model/errors.ts';
import {
  isLive,
  isPaidUp,
  type Limits,
  type Plan,
  type PlanStatus,
  type Subscription,
} from '../../model/plan.ts';

export interface Choices {
  adminPlan: string | null;
  subscription: Subscription | null;
  isAdmin: boolean;
}

function planSoldBy(plans: readonly Plan[], { prices }: Subscription): Plan | null {
  return plans.find(({ stripePrices }) => stripePrices.some((price) => prices.includes(price))) ?? null;
}

/** The one that counts, of a customer's subscriptions, newest first. */
export function leading(plans: readonly Plan[], all: Subscription[]): Subscription | null {
  return all.find((one) => isPaidUp(one) && planSoldBy(plans, one)) ?? all.find(isLive) ?? all[0] ?? null;
}

/** An admin's choice comes first, then a subscription, then the default, which does not bind admins. */
export function standing(plans: readonly Plan[], choices: Choices): Omit<PlanStatus, 'id'> {
  const { adminPlan, isAdmin } = choices;
  const subscription = choices.subscription && {
    ...choices.subscription,
    plan: planSoldBy(plans, choices.subscription),
  };
  const chosen = plans.find(({ id }) => id === adminPlan);
  let conflict: string | null = null;
  if (chosen && isLive(subscription))
    conflict = `An admin set the plan ${quote(chosen.id)}, which applies, while a Stripe subscription still runs.`;
  else if (isLive(subscription) && !subscription?.plan)
    conflict = 'A Stripe subscription runs at a price that belongs to no plan.';
  else if (adminPlan !== null && !chosen)
    conflict = `An admin set the plan ${quote(adminPlan)}, which no longer exists.`;

  const rest = { subscription, conflict };
  if (chosen) return { plan: chosen, source: 'ADMIN', ...rest };
  if (subscription?.plan && isPaidUp(subscription))
    return { plan: subscription.plan, source: 'STRIPE', ...rest };
  const plan = isAdmin ? undefined : plans.find(({ isDefault }) => isDefault);
  return plan ? { plan, source: 'DEFAULT', ...rest } : { plan: null, source: 'NONE', ...rest };
}

export function termsOf(limits: Limits | null): Pick<TrackedDomain, 'floorHours' | 'maxPages'> {
  return { floorHours: limits?.minRefreshHours ?? null, maxPages: limits?.pagesPerDomain ?? null };
}

/** The domains that must change to fit these limits, as they must become. Running ones stay first, oldest first. */
export function refit(all: readonly TrackedDomain[], limits: Limits | null): TrackedDomain[] {
  const wanted = all
    .filter(({ isPaused, isOverLimit }) => !isPaused || isOverLimit)
    .sort((a, b) => Number(a.isPaused) - Number(b.isPaused) || Number(a.trackedAt) - Number(b.trackedAt));
  const running = new Set(wanted.slice(0, limits?.trackedDomains ?? Infinity));
  const terms = termsOf(limits);
  return all.flatMap((now) => {
    const isPaused = !running.has(now);
    const isOverLimit = isPaused && (!now.isPaused || now.isOverLimit);
    const fits =
      isPaused === now.isPaused && terms.floorHours === now.floorHours && terms.maxPages === now.maxPages;
    return fits ? [] : [{ ...now, ...terms, isPaused, isOverLimit }];
  });
}
