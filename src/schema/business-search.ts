import { Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import {
  BUSINESS_SERVICES,
  type BusinessService,
  DEFAULT_MAX_REQUESTS,
  SEARCH_STATES,
  type SearchState,
} from '../model/business-search.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const BusinessServiceEnum = enumOf('BusinessService', BUSINESS_SERVICES);
const SearchStateEnum = enumOf(
  'BusinessSearchState',
  SEARCH_STATES,
  'INCOMPLETE: it ended with some of its area not covered, and lastError says why.',
);

@ObjectType({ simpleResolvers: true })
@InputType('MapAreaInput', { description: 'In degrees.' })
export class MapArea {
  @Required(() => Float) south!: number;
  @Required(() => Float) west!: number;
  @Required(() => Float) north!: number;
  @Required(() => Float) east!: number;
}

@InputType()
export class BusinessSearchInput {
  @Required(() => BusinessServiceEnum) service!: BusinessService;
  @Required(() => String, 'Such as "dentist".') words!: string;
  @Required(() => String, 'Such as "Leeds, UK". With an area, it is only a label.') place!: string;
  @Optional(() => MapArea) area?: MapArea | null;
  @Optional(() => Int, 'From the end of one run to the next. Without it, the search runs once.') everyHours?:
    number | null;
  @Optional(() => Int, `For each run; ${DEFAULT_MAX_REQUESTS} unless given.`) maxRequests?: number | null;
}

@Plain('Its state, counts and last error are of the current or last run.')
export class BusinessSearch {
  @Required(() => ID) id!: string;
  @Required(() => BusinessServiceEnum) service!: BusinessService;
  @Required(() => String) words!: string;
  @Required(() => String) place!: string;
  @Required(() => String, 'Finds its listings, as BusinessFilter.query.') query!: string;
  @Optional(() => MapArea) area!: MapArea | null;
  @Optional(() => String, 'What Nominatim took the place for.') foundPlace!: string | null;
  @Optional(() => Int) everyHours!: number | null;
  @Required(() => Int) maxRequests!: number;
  @Required(() => SearchStateEnum) state!: SearchState;
  @Required(() => Int) requests!: number;
  @Required(() => Int, 'All that the service gave, repeats included.') results!: number;
  @Required(() => Int, 'Businesses that were new.') added!: number;
  @Required(() => Int) tilesLeft!: number;
  @Required(() => DateTime) createdAt!: Date;
  @Optional(() => DateTime) startedAt!: Date | null;
  @Optional(() => DateTime) finishedAt!: Date | null;
  @Optional(() => DateTime, 'In the past while it is queued or running.') nextRunAt!: Date | null;
  @Optional(() => String) lastError!: string | null;
  @Optional(() => DateTime) lastErrorAt!: Date | null;
}

@Plain()
export class BusinessSearchPayload extends Payload {
  @Optional(() => BusinessSearch) search!: BusinessSearch | null;
}

@Plain()
export class BusinessSearchDeletePayload extends Payload {
  @Optional(() => ID) deletedId!: string | null;
}
