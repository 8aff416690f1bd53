import { Float } from 'type-graphql';
import { JOB_KINDS, JOB_STATES, type JobStatus } from '../model/background-job.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const JobKindEnum = enumOf(
  'JobKind',
  JOB_KINDS,
  "A feed's counts add up over its life. A job's are of its last run.",
);
const JobStateEnum = enumOf(
  'JobState',
  JOB_STATES,
  'RETRYING: its last run failed, and goes on at nextRunAt.',
);

@Plain()
export class NamedCount {
  @Required(() => String) name!: string;
  @Required(() => Float) value!: number;
}

@Plain('A feed, or a piece of upkeep. Exactly one process runs it.')
export class Job {
  @Required(() => String) name!: string;
  @Required(() => JobKindEnum) kind!: JobStatus['kind'];
  @Required(() => String) description!: string;
  @Required(() => JobStateEnum) state!: JobStatus['state'];
  @Optional(() => String, 'The setting that turns it on; null when it is on.') offReason!: string | null;
  @Required(() => Boolean, 'Of the current or last run.') isDryRun!: boolean;
  @Optional(() => DateTime) startedAt!: Date | null;
  @Optional(() => DateTime) finishedAt!: Date | null;
  @Optional(() => DateTime) nextRunAt!: Date | null;
  @Optional(() => Float, 'How far a feed is behind its source.') lagSeconds!: number | null;
  @Required(() => [NamedCount]) counts!: NamedCount[];
  @Required(() => [String], 'The first 1,000 lines of the current or last run.') report!: string[];
  @Optional(() => String) lastError!: string | null;
  @Optional(() => DateTime) lastErrorAt!: Date | null;
}

@Plain()
export class JobPayload extends Payload {
  @Optional(() => Job) job!: Job | null;
}
