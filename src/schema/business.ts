import { Float, ID, InputType, Int } from 'type-graphql';
import { BUSINESS_SOURCES, type BusinessSource } from '../model/business.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';

const BusinessSourceEnum = enumOf('BusinessSource', BUSINESS_SOURCES);

@Plain('A listing. Where several sources have it, each fills the gaps of the one before.')
export class Business {
  @Required(() => ID) id!: string;
  @Required(() => String) name!: string;
  @Optional(() => String) address!: string | null;
  @Optional(() => String) website!: string | null;
  @Optional(() => String) phone!: string | null;
  @Optional(() => Float) reviewsAverage!: number | null;
  @Optional(() => Int) ratingCount!: number | null;
  @Optional(() => Float) latitude!: number | null;
  @Optional(() => Float) longitude!: number | null;
  @Optional(() => String, 'As its source words it.') openingHours!: string | null;
  @Required(() => [String]) categories!: string[];
  @Optional(() => String, 'The first of queries.') query!: string | null;
  @Required(() => [String], 'Up to 20 searches that found it.') queries!: string[];
  @Required(() => BusinessSourceEnum, 'The first of sources.') source!: BusinessSource;
  @Required(() => [BusinessSourceEnum]) sources!: BusinessSource[];
  @Optional(() => String, 'The credit that its sources ask for, wherever it is shown.') attribution!:
    string | null;
  @Required(() => DateTime, 'When a source last gave it.') seenAt!: Date;
  @Optional(() => DateTime, 'Null when it is kept for good.') expiresAt!: Date | null;
}

export const BusinessConnection = connectionOf('Business', Business);

@InputType()
export class BusinessFilter {
  @Optional(() => String, 'All must occur in the name, address or categories.') words?: string | null;
  @Optional(() => String, 'The whole of one of its queries.') query?: string | null;
  @Optional(() => Boolean, 'A social page counts as a website.') hasWebsite?: boolean | null;
}
