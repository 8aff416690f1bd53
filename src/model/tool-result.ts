export const TOOL_RESULT_LIMITS = {
  perMutation: 1000,
  /** For one user, by the results' own dates. It bounds a partition of the index. */
  perDay: 100_000,
  values: 1000,
  bytes: 256 * 1024,
  urlLength: 2048,
};

/** What another tool found on a page, as its user gave it. */
export interface ToolResultDraft {
  url: string;
  tool: string;
  scannedAt?: Date | null;
  data: Record<string, unknown>;
  /** What a table's cells come to as numbers. */
  numbers?: Record<string, number>;
}

export interface ToolResult {
  domain: string;
  url: string;
  tool: string;
  scannedAt: Date;
  data: Record<string, string>;
  numbers: Record<string, number>;
}

export interface ToolResultFilter {
  domain?: string | null;
  url?: string | null;
  tool?: string | null;
  from?: Date | null;
  to?: Date | null;
}
