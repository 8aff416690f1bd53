import { InputType, Int } from 'type-graphql';
import {
  COLUMN_TYPES,
  type ColumnType,
  EXPORT_FORMATS,
  EXPORT_KINDS,
  type ExportFormat,
  type ExportKind,
} from '../model/export.ts';
import { BusinessFilter } from './business.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { DomainFilter } from './domain-filter.ts';
import { Payload } from './user-error.ts';

export const ExportKindEnum = enumOf('ExportKind', EXPORT_KINDS);
const FormatEnum = enumOf('ExportFormat', EXPORT_FORMATS);
const TypeEnum = enumOf(
  'ExportColumnType',
  COLUMN_TYPES,
  'DIGITS is text that a spreadsheet would take for a number.',
);

@Plain('What is not known is an empty cell in CSV, and null in JSON Lines.')
export class ExportColumn {
  @Required(() => String) name!: string;
  @Required(() => String, "In a CSV file's first line.") heading!: string;
  @Required(() => TypeEnum) type!: ColumnType;
  @Required(() => Boolean) isDefault!: boolean;
}

@InputType()
export class ExportInput {
  @Required(() => ExportKindEnum) kind!: ExportKind;
  @Optional(() => FormatEnum, 'CSV by default.') format?: ExportFormat | null;
  @Optional(() => [String], 'Names from exportColumns, in the order wanted.') columns?: string[] | null;
  @Optional(() => DomainFilter, 'For DOMAINS, and for the domains whose EMAILS are wanted.')
  filter?: DomainFilter | null;
  @Optional(() => BusinessFilter, 'For BUSINESSES.') businessFilter?: BusinessFilter | null;
  @Optional(() => Int, 'Stops after this many rows.') limit?: number | null;
}

@Plain('Needs no token, and lasts from one to two hours. Each download reads the rows anew.')
export class ExportLink {
  @Required(() => String) url!: string;
  @Required(() => String, "The same link, without the server's address.") path!: string;
  @Required(() => DateTime) expiresAt!: Date;
}

@Plain()
export class ExportPayload extends Payload {
  @Optional(() => ExportLink) link!: ExportLink | null;
}
