export const JOB_KINDS = ['FEED', 'JOB'] as const;
export const JOB_STATES = ['OFF', 'PAUSED', 'IDLE', 'QUEUED', 'RUNNING', 'RETRYING'] as const;

/** What the rest of the product knows of a feed or a piece of upkeep. */
export interface JobInfo {
  name: string;
  kind: (typeof JOB_KINDS)[number];
  description: string;
  /** From the end of one run to the start of the next. 0 runs it all the time, and null only on request. */
  everyMs: number | null;
  hasDryRun?: boolean;
  /** Why it is off here, with the setting that turns it on. */
  offReason: string | null;
}

export interface JobStatus extends JobInfo {
  state: (typeof JOB_STATES)[number];
  isDryRun: boolean;
  startedAt: Date | null;
  finishedAt: Date | null;
  nextRunAt: Date | null;
  lagSeconds: number | null;
  counts: { name: string; value: number }[];
  report: string[];
  lastError: string | null;
  lastErrorAt: Date | null;
}
