import type { ServiceClient } from '../../datasources/net/service-client.ts';
import type { Store } from '../../datasources/store/store.ts';
import { StripeGateway } from '../../datasources/stripe.ts';
import type { Clock, Versions } from '../../model/clock.ts';
import type { Log } from '../../model/log.ts';
import type { Plan } from '../../model/plan.ts';
import type { Settings } from '../../model/settings.ts';
import type { Accounts } from '../accounts.ts';
import type { Intake } from '../intake.ts';
import type { Links } from '../links.ts';
import { Pages } from '../pages.ts';
import type { Runner } from '../runner.ts';
import { Tracking } from '../tracking.ts';
import { Watchers } from '../watchers.ts';
import { PlanBook } from './plan-book.ts';
import { Plans } from './plans.ts';
import { Quotas } from './quotas.ts';
import { Subscriptions } from './subscriptions.ts';
import { Turns } from './turns.ts';

/** Plans, and the tracking that they limit. */
export interface Planned {
  tracking: Tracking;
  pages: Pages;
  plans: Plans;
  quotas: Quotas;
  subscriptions: Subscriptions;
}

export interface PlannedParts {
  settings: Settings;
  store: Store;
  clock: Clock;
  versions: Versions;
  runner: Runner;
  log: Log;
  serviceClient: ServiceClient;
  plans: readonly Plan[];
}

export function createPlanned(
  given: PlannedParts & { intake: Intake; accounts: Accounts; links: Links },
): Planned {
  const parts = { ...given, book: new PlanBook(given), turns: new Turns(given) };
  const quotas = new Quotas(parts);
  const pages = new Pages({ ...parts, quotas });
  const watchers = new Watchers({ ...parts, pages });
  const subscriptions = new Subscriptions({ ...parts, watchers, stripe: new StripeGateway(parts) });
  const plans = new Plans({ ...parts, watchers, quotas, subscriptions });
  return { tracking: new Tracking({ ...parts, watchers, quotas }), pages, plans, quotas, subscriptions };
}
