import type { Viewer } from '../../model/account.ts';
import { quote, Refusal } from '../../model/errors.ts';
import { type Allowance, allowance, isLive, type Plan, type PlanStatus } from '../../model/plan.ts';
import { requireAdmin, requireUnconfined, requireWriter } from '../access.ts';
import type { Accounts } from '../accounts.ts';
import type { Watchers } from '../watchers.ts';
import type { PlanBook } from './plan-book.ts';
import type { DailyAllowances, Quotas } from './quotas.ts';
import type { Subscriptions } from './subscriptions.ts';
import type { Turns } from './turns.ts';

interface Parts {
  book: PlanBook;
  turns: Turns;
  quotas: Quotas;
  watchers: Watchers;
  subscriptions: Subscriptions;
  accounts: Pick<Accounts, 'find'>;
}

export interface PlanChoice {
  userId: string;
  /** Null clears the admin's choice. */
  plan?: string | null;
  overrideSubscription?: boolean | null;
}

export interface Usage extends DailyAllowances {
  id: string;
  trackedDomains: Allowance;
  domainsOverLimit: number;
  domainsSlowed: number;
}

/** Plans as users see them and admins set them. */
export class Plans {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  list(viewer: Viewer): readonly Plan[] {
    requireUnconfined(viewer);
    return this.#parts.book.plans;
  }

  async status(viewer: Viewer, uid: string): Promise<PlanStatus> {
    await this.#requireSight(viewer, uid, ['userId']);
    return this.#parts.book.status(uid);
  }

  async usage(viewer: Viewer, uid: string): Promise<Usage> {
    await this.#requireSight(viewer, uid, ['userId']);
    const { book, quotas, watchers } = this.#parts;
    const [plan, daily, all] = await Promise.all([
      book.planOf(uid),
      quotas.left({ id: uid }),
      Array.fromAsync(watchers.of(uid)),
    ]);
    const running = all.filter(({ isPaused }) => !isPaused);
    return {
      id: uid,
      ...daily,
      trackedDomains: allowance(running.length, plan?.trackedDomains ?? null),
      domainsOverLimit: all.filter(({ isOverLimit }) => isOverLimit).length,
      domainsSlowed: running.filter(({ refreshHours, floorHours }) => refreshHours < (floorHours ?? 0))
        .length,
    };
  }

  async set(
    viewer: Viewer,
    { userId: uid, plan = null, overrideSubscription }: PlanChoice,
  ): Promise<PlanStatus> {
    requireWriter(viewer);
    requireAdmin(viewer);
    const { book, turns, watchers } = this.#parts;
    if (plan !== null) book.require(plan, ['input', 'plan']);
    return turns.run(uid, async () => {
      await this.#requireSight(viewer, uid, ['input', 'userId']);
      if (plan !== null && !overrideSubscription && isLive((await book.record(uid)).subscription)) {
        const message =
          'This user has a Stripe subscription, which would go on charging them. Cancel it in Stripe, or set overrideSubscription.';
        throw new Refusal('INVALID', message, ['input', 'overrideSubscription']);
      }
      const status = await book.change(uid, { admin_plan: plan });
      await watchers.fit(uid, status.plan);
      return status;
    });
  }

  /** Brings a user's tracking in line with their plan, and tells how many domains that changed. */
  apply(uid: string): Promise<number> {
    const { book, turns, watchers } = this.#parts;
    return turns.run(uid, async () => watchers.fit(uid, await book.planOf(uid)));
  }

  async *allOf(uid: string): AsyncGenerator<object> {
    const { book, quotas } = this.#parts;
    const { plan, source } = await book.status(uid);
    const { stripe_customer: stripeCustomer, subscription } = await book.record(uid);
    if (plan === null && stripeCustomer === null) return;
    yield {
      plan: plan?.id ?? null,
      source,
      stripeCustomer,
      subscription,
      ...(await quotas.left({ id: uid })),
    };
  }

  /** Call it before anything else is deleted: it throws while a subscription cannot be ended. */
  async deleteAllOf(uid: string): Promise<void> {
    const { turns, subscriptions, quotas } = this.#parts;
    await turns.run(uid, () => subscriptions.end(uid));
    await quotas.deleteAllOf(uid);
  }

  async #requireSight(viewer: Viewer, uid: string, field: string[]): Promise<void> {
    requireUnconfined(viewer);
    if (uid === viewer.id) return;
    requireAdmin(viewer, field);
    if (!(await this.#parts.accounts.find(uid)))
      throw new Refusal('NOT_FOUND', `No user has the id ${quote(uid)}.`, field);
  }
}
