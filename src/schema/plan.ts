import { ID, InputType, Int } from 'type-graphql';
import { PLAN_SOURCES, type PlanSource } from '../model/plan.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const PlanSourceEnum = enumOf('PlanSource', PLAN_SOURCES, 'NONE: no plan applies, and nothing is limited.');

@Plain('A limit that is null is no limit.')
export class Plan {
  @Required(() => ID) id!: string;
  @Required(() => String) name!: string;
  @Optional(() => String) description!: string | null;
  @Required(() => Boolean) isDefault!: boolean;
  @Required(() => Boolean, 'checkoutCreate takes it.') isForSale!: boolean;
  @Optional(() => Int, 'Paused ones do not count.') trackedDomains!: number | null;
  @Optional(() => Int) pagesPerDomain!: number | null;
  @Optional(() => Int) minRefreshHours!: number | null;
  @Optional(() => Int) scansPerDay!: number | null;
  @Optional(() => Int) exportRowsPerDay!: number | null;
}

@Plain()
export class Allowance {
  @Required(() => Int) used!: number;
  @Optional(() => Int, 'Null for no limit.') limit!: number | null;
  @Optional(() => Int) left!: number | null;
}

@Plain('Scans and exported rows are counted by the UTC day, and only for a user who has a plan.')
export class Usage {
  @Required(() => ID) id!: string;
  @Required(() => Allowance, 'Those that are not paused.') trackedDomains!: Allowance;
  @Required(() => Int, 'Paused because the plan has no room for them.') domainsOverLimit!: number;
  @Required(() => Int, 'Scanned less often than asked, because of the plan.') domainsSlowed!: number;
  @Required(() => Allowance) scans!: Allowance;
  @Required(() => Allowance) exportRows!: Allowance;
  @Required(() => DateTime) resetsAt!: Date;
}

@Plain()
export class PlanSubscription {
  @Required(() => String, "Stripe's own word, such as active, past_due or canceled.") status!: string;
  @Optional(() => Plan, 'Null when its price belongs to no plan.') plan!: Plan | null;
  @Optional(() => DateTime) periodEndsAt!: Date | null;
  @Required(() => Boolean, 'It ends at periodEndsAt instead of renewing.') isEnding!: boolean;
}

@Plain('Which plan a user has, and why.')
export class PlanStatus {
  @Required(() => ID, "The user's.") id!: string;
  @Optional(() => Plan) plan!: Plan | null;
  @Required(() => PlanSourceEnum) source!: PlanSource;
  @Optional(() => PlanSubscription) subscription!: PlanSubscription | null;
  @Optional(() => String, "Set when an admin's choice, Stripe and the plans on offer disagree.") conflict!:
    string | null;
}

@InputType()
export class PlanSetInput {
  @Required(() => ID) userId!: string;
  @Optional(() => ID, 'Null hands the choice back to Stripe and the default.') plan?: string | null;
  @Optional(() => Boolean, 'Needed while the user has a subscription, which goes on charging them.')
  overrideSubscription?: boolean | null;
}

@Plain()
export class PlanSetPayload extends Payload {
  @Optional(() => PlanStatus) planStatus!: PlanStatus | null;
}

@Plain()
export class StripePagePayload extends Payload {
  @Optional(() => String, 'Send the user here.') url!: string | null;
}
