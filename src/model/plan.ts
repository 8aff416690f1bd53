export const MAX_REFRESH_HOURS = 8760;
export const MAX_PAGES_PER_DOMAIN = 250;

/** Null is no limit. */
export interface Limits {
  /** Paused ones do not count. */
  trackedDomains: number | null;
  pagesPerDomain: number | null;
  minRefreshHours: number | null;
  scansPerDay: number | null;
  exportRowsPerDay: number | null;
}

export interface Plan extends Limits {
  id: string;
  name: string;
  description: string | null;
  isDefault: boolean;
  /** Checkout sells the first. The rest are still honoured. */
  stripePrices: string[];
}

/** A subscription as Stripe last described it. */
export interface Subscription {
  status: string;
  prices: string[];
  periodEndsAt: Date | null;
  isEnding: boolean;
}

export const PLAN_SOURCES = ['NONE', 'DEFAULT', 'ADMIN', 'STRIPE'] as const;
export type PlanSource = (typeof PLAN_SOURCES)[number];

/** Which plan a user has, and why. */
export interface PlanStatus {
  /** The user's. */
  id: string;
  plan: Plan | null;
  source: PlanSource;
  subscription: (Subscription & { plan: Plan | null }) | null;
  conflict: string | null;
}

export interface Allowance {
  used: number;
  limit: number | null;
  left: number | null;
}

export function allowance(used: number, limit: number | null): Allowance {
  return { used, limit, left: limit === null ? null : Math.max(0, limit - used) };
}

/** True while it may yet charge. */
export function isLive(subscription: Subscription | null): boolean {
  return subscription !== null && !['canceled', 'incomplete_expired'].includes(subscription.status);
}

/** A late payment keeps its plan for as long as Stripe retries it. */
export function isPaidUp({ status }: Subscription): boolean {
  return ['active', 'trialing', 'past_due'].includes(status);
}
