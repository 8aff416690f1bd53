export const PARTIES = ['FIRST', 'THIRD'] as const;
export type Party = (typeof PARTIES)[number];

/** One request of a page load, or one hop of a redirect. Times count from the start of the load. */
export interface Transfer {
  url: string;
  /** Chromium's name for it, in lower case. */
  resourceType: string;
  /** Null when nothing answered. */
  statusCode: number | null;
  /** Headers and body, as sent: before decompression. */
  transferBytes: number;
  startMs: number;
  /** Null when it was still open as the measuring ended. */
  endMs: number | null;
}

export interface TransferGroup {
  resourceType: string;
  party: Party;
  requestCount: number;
  transferBytes: number;
}

export interface PageWeight {
  transferBytes: number;
  requestCount: number;
  /** No two overlap, so they add up to the totals. The heaviest comes first. */
  breakdown: TransferGroup[];
  waterfall: Transfer[];
}

export interface CarbonEstimate {
  co2Grams: number;
  /** From A+ to F. */
  rating: string;
  model: string;
  /** Of the package that holds the model's constants. */
  modelVersion: string;
}

export interface GreenHosting {
  /** False means that the directory has no evidence. */
  isGreen: boolean;
  hostedBy: string | null;
}
