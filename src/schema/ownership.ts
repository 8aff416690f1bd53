import { type OwnershipProof, PROOF_STATES, type ProofState } from '../model/ownership.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const ProofStateEnum = enumOf(
  'OwnershipState',
  PROOF_STATES,
  'LAPSED: a scan found the record gone. Publish it and verify again.',
);

@Plain("One user's proof, by a DNS TXT record, that they control a name.")
export class Ownership implements OwnershipProof {
  @Required(() => String) domainName!: string;
  @Required(() => String, 'Where to publish the TXT record.') recordName!: string;
  @Required(() => String) recordValue!: string;
  @Required(() => ProofStateEnum) state!: ProofState;
  @Optional(() => DateTime) verifiedAt!: Date | null;
}

@Plain()
export class OwnershipPayload extends Payload {
  @Optional(() => Ownership) ownership!: Ownership | null;
}
