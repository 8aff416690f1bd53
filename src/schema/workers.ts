import { Float, ID, Int } from 'type-graphql';
import { DateTime } from './date-time.ts';
import { Optional, Plain, Required } from './decorators.ts';

@Plain('A running server. It drops out within a lease of its end.')
export class WorkerProcess {
  @Required(() => ID) id!: string;
  @Required(() => String, 'Its machine and process id.') host!: string;
  @Required(() => [String], 'Of api, light, browser and jobs.') roles!: string[];
  @Required(() => DateTime) startedAt!: Date;
  @Required(() => DateTime) seenAt!: Date;
}

@Plain('Domains and pages that are due, and that no process has claimed.')
export class Backlog {
  @Required(() => String, 'requested, tracked or untracked.') priority!: string;
  @Required(() => Int) waiting!: number;
  @Required(() => Boolean, 'When false, more are waiting.') isExact!: boolean;
  @Required(() => Float, 'How long the oldest has waited.') lagSeconds!: number;
}

@Plain()
export class LaneStatus {
  @Required(() => String, 'light or browser.') lane!: string;
  @Required(() => [Backlog]) backlog!: Backlog[];
  @Required(() => Int, 'Visits that the running processes can make at once.') slots!: number;
  @Optional(() => Float, "The slots that watchers' intervals keep busy; null until a scan has been timed.")
  neededSlots!: number | null;
  @Optional(() => Boolean) isOverCapacity!: boolean | null;
}

@Plain()
export class ScannerLoad {
  @Required(() => String) scanner!: string;
  @Required(() => String) lane!: string;
  @Required(() => Float, 'What the intervals of tracked domains and pages ask for.') runsPerDay!: number;
  @Optional(() => Float, 'Over the running processes; null until one has run it.') meanSeconds!:
    number | null;
}

@Plain()
export class WorkerStatus {
  @Required(() => [WorkerProcess]) processes!: WorkerProcess[];
  @Required(() => [LaneStatus]) lanes!: LaneStatus[];
  @Required(() => [ScannerLoad]) scanners!: ScannerLoad[];
}
