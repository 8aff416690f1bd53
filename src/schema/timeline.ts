import { ArgsType, ID } from 'type-graphql';
import { CHANGE_KINDS, type ChangeKind } from '../model/changes.ts';
import { HistoryArgs } from './audited.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Domain } from './domain.ts';

const ChangeKindEnum = enumOf('ChangeKind', CHANGE_KINDS);

@Plain('A difference between two successful looks.')
export class Change {
  @Required(() => ID) id!: string;
  @Required(() => ChangeKindEnum) kind!: ChangeKind;
  @Required(() => Domain) domain!: Domain;
  @Optional(() => String, "Null unless one of the viewer's own pages changed.") url!: string | null;
  @Required(() => String) scanner!: string;
  @Optional(() => String, 'Which technology, tag, score or record type.') subject!: string | null;
  @Optional(() => String, 'Null when there was none.') oldValue!: string | null;
  @Optional(() => String, 'Null when there is none now.') newValue!: string | null;
  @Optional(() => DateTime, 'The look before the one that found it.') since!: Date | null;
  @Required(() => DateTime) detectedAt!: Date;
}

export const ChangeConnection = connectionOf('Change', Change);

@ArgsType()
export class ChangesArgs extends HistoryArgs {
  @Optional(() => [ChangeKindEnum], 'Any of these.') kinds?: ChangeKind[] | null;
}

@ArgsType()
export class TimelineArgs extends ChangesArgs {
  @Optional(() => String) group?: string | null;
  @Optional(() => String, 'One tracked domain, with its pages.') domain?: string | null;
}
