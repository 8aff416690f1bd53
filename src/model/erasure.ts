export const ERASURE_KINDS = ['DOMAIN', 'EMAIL'] as const;
export type ErasureKind = (typeof ERASURE_KINDS)[number];

export const ERASURE_STATES = ['WAITING', 'REMOVING', 'REMOVED'] as const;
export type ErasureState = (typeof ERASURE_STATES)[number];

/** Every process holds them all in memory. */
export const MAX_ERASURES = 100_000;
export const ERASE_JOB = 'erase';

export interface Erasure {
  kind: ErasureKind;
  /** Null for an address, of which only a hash is kept. */
  domain: string | null;
  state: ErasureState;
  erasedAt: Date;
}

/** Exactly one of the two. */
export interface ErasureRequest {
  domain?: string | null;
  email?: string | null;
}
