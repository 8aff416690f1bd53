import { Float, InputType, Int } from 'type-graphql';
import { Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

@Plain()
export class DiscoveryStatus {
  @Required(() => Float, 'Discovered names that wait for their first scan.') backlog!: number;
  @Required(() => Float, 'New names since midnight UTC that count towards the daily cap.')
  admittedToday!: number;
  @Optional(() => String, 'Why feeds are held back; null when there is room.') fullReason!: string | null;
}

@InputType()
export class DomainImportInput {
  @Optional(() => String, 'A plain list, CSV or JSON Lines. Give this or base64.') text?: string | null;
  @Optional(() => String, "A file's bytes: for gzip, or an encoding other than UTF-8.") base64?:
    string | null;
  @Optional(() => String, 'The column that holds the names, if it has no usual name.') column?: string | null;
  @Optional(() => String, 'The id or email of a user who is to track the names.') trackFor?: string | null;
  @Optional(() => Int, 'With trackFor.') refreshHours?: number | null;
  @Optional(() => String, 'With trackFor.') group?: string | null;
}

@Plain()
export class RejectedDomainLine {
  @Required(() => Int) line!: number;
  @Required(() => String) problem!: string;
}

@Plain('After a fault in the file, the counts tell what was stored before it.')
export class DomainImportPayload extends Payload {
  @Required(() => Int, 'New domains; with trackFor, newly tracked ones.') added!: number;
  @Required(() => Int, 'Lines whose domain was there already.') known!: number;
  @Required(() => Int) rejected!: number;
  @Required(() => [RejectedDomainLine], 'The first 1,000.') rejects!: RejectedDomainLine[];
}
