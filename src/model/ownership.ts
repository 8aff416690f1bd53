export const PROOF_STATES = ['PENDING', 'VERIFIED', 'LAPSED'] as const;
export type ProofState = (typeof PROOF_STATES)[number];

/** The TXT record by which one user proves that they control one name. */
export interface ProofRecord {
  recordName: string;
  recordValue: string;
}

export interface OwnershipProof extends ProofRecord {
  domainName: string;
  state: ProofState;
  verifiedAt: Date | null;
}
