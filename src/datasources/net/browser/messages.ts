import type { ReasonCode } from '../../../model/reasons.ts';

export interface LaunchPlan {
  chromePath: string;
  /** `host:port`. */
  proxy: string;
  userAgent: string;
  memoryMb: number;
}

/** From the server to a task's process. */
export interface TaskOrder<Input> {
  plan: LaunchPlan;
  input: Input;
}

/** From a task's process to the server. A `fault` is a bug of ours. */
export type TaskReport<Output> =
  | { kind: 'launched'; pid: number }
  | { kind: 'done'; output: Output }
  | { kind: 'failed'; code: ReasonCode; message: string; retryAfterMs: number | null }
  | { kind: 'fault'; stack: string };
