import { ID, InputType } from 'type-graphql';
import type { Outcome } from '../model/outcome.ts';
import { SCAN_STATES, type ScanState } from '../model/scan.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { OutcomeEnum } from './domain.ts';
import { Payload } from './user-error.ts';

const ScanStateEnum = enumOf(
  'ScanState',
  SCAN_STATES,
  'FINISHED whatever the outcomes. A requested step ends after its first attempt; retries belong to the schedule.',
);

@Plain()
export class Scanner {
  @Required(() => String) name!: string;
  @Required(() => String) description!: string;
  @Required(() => Boolean, 'Whether it can run on a page.') takesPages!: boolean;
  @Optional(() => String, 'Null when it can run.') unavailableReason!: string | null;
}

@Plain('One scanner within one scan. It never changes once finished.')
export class ScanStep {
  @Required(() => String) scanner!: string;
  @Required(() => ScanStateEnum) state!: ScanState;
  @Optional(() => OutcomeEnum) outcome!: Outcome | null;
  @Optional(() => String) reasonCode!: string | null;
  @Optional(() => String) reason!: string | null;
}

@Plain('Kept for 90 days.')
export class Scan {
  @Required(() => ID) id!: string;
  @Required(() => ScanStateEnum) state!: ScanState;
  @Required(() => [ScanStep]) steps!: ScanStep[];
  @Required(() => DateTime) requestedAt!: Date;
  @Optional(() => DateTime) finishedAt!: Date | null;
  @Optional(() => String, 'The page that it scans; null for the domain.') url!: string | null;
  domainName!: string;
}

export const ScanConnection = connectionOf('Scan', Scan);

@InputType()
export class ScanRequestInput {
  @Required(() => String) domain!: string;
  @Optional(() => String, 'Scans this page of the domain instead: a URL, or a path such as /checkout.') url?:
    string | null;
  @Optional(() => [String], 'Default: all that are configured. What they depend on runs too.') scanners?:
    string[] | null;
}

@Plain()
export class ScanPayload extends Payload {
  @Optional(() => Scan) scan!: Scan | null;
}
