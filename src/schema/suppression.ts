import { InputType } from 'type-graphql';
import { ERASURE_KINDS, ERASURE_STATES, type ErasureKind, type ErasureState } from '../model/erasure.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const KindEnum = enumOf('ErasureKind', ERASURE_KINDS);
const StateEnum = enumOf(
  'ErasureState',
  ERASURE_STATES,
  'Of what was stored before. Nothing new is stored in any state.',
);

@Plain('A domain that its user leaves out of searches, shortlists and exports.')
export class Suppression {
  @Required(() => String) name!: string;
  @Optional(() => DateTime) addedAt!: Date | null;
}

export const SuppressionConnection = connectionOf('Suppression', Suppression);

@Plain()
export class SuppressionPayload extends Payload {
  @Required(() => [String], 'Those that this call added or removed.') names!: string[];
}

@InputType({ description: 'Give one of the two.' })
export class ErasureInput {
  @Optional(() => String, 'With its subdomains.') domain?: string | null;
  @Optional(() => String) email?: string | null;
}

@Plain()
export class Erasure {
  @Required(() => KindEnum) kind!: ErasureKind;
  @Optional(() => String, 'Null for an address, of which only a keyed hash is kept.') domain!: string | null;
  @Required(() => StateEnum) state!: ErasureState;
  @Required(() => DateTime) erasedAt!: Date;
}

export const ErasureConnection = connectionOf('Erasure', Erasure);

@Plain()
export class ErasurePayload extends Payload {
  @Optional(() => Erasure) erasure!: Erasure | null;
}
