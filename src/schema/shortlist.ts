import { Float, ID, InputType, Int } from 'type-graphql';
import { SHORTLIST_LIMITS, SHORTLIST_STATES, type ShortlistState } from '../model/shortlist.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { DomainFilter } from './domain-filter.ts';
import { Payload } from './user-error.ts';

const StateEnum = enumOf('ShortlistState', SHORTLIST_STATES, 'STOPPED means that the plan ran out.');

@InputType()
export class ShortlistInput {
  @Optional(() => DomainFilter) filter?: DomainFilter | null;
  @Required(() => [String], 'Those that they need run too.') scanners!: string[];
  @Required(() => Int, `The most domains to scan, up to ${SHORTLIST_LIMITS.domains}.`) limit!: number;
}

@Plain()
export class ShortlistEstimate {
  @Required(() => Int, "Each takes one of the plan's scans.") domains!: number;
  @Required(() => Boolean, 'False when the matches were too many to count.') isExact!: boolean;
  @Required(() => [String]) scanners!: string[];
  @Required(() => Float, 'A rough guide, for a server with nothing else to do.') seconds!: number;
  @Optional(() => Int, 'Null when the plan has no limit.') scansLeft!: number | null;
}

@Plain('A scan of the domains that a filter matched when it was asked for.')
export class ShortlistScan {
  @Required(() => ID) id!: string;
  @Required(() => StateEnum) state!: ShortlistState;
  @Required(() => [String]) scanners!: string[];
  @Required(() => Int, 'The sum of the next four.') total!: number;
  @Required(() => Int, 'Domains on which every scanner was OK.') succeeded!: number;
  @Required(() => Int, 'Domains on which one was not. Their checks say why.') failed!: number;
  @Required(() => Int, 'Domains that were suppressed or erased meanwhile.') skipped!: number;
  @Required(() => Int) remaining!: number;
  @Optional(() => Float, 'By its pace so far. Null once it is over.') secondsLeft!: number | null;
  @Optional(() => String) stopReason!: string | null;
  @Required(() => DateTime) requestedAt!: Date;
  @Optional(() => DateTime) finishedAt!: Date | null;
}

export const ShortlistScanConnection = connectionOf('ShortlistScan', ShortlistScan);

@Plain()
export class ShortlistScanPayload extends Payload {
  @Optional(() => ShortlistScan) shortlistScan!: ShortlistScan | null;
}

@Plain()
export class ShortlistStartPayload extends ShortlistScanPayload {
  @Optional(() => ShortlistEstimate) estimate!: ShortlistEstimate | null;
}
