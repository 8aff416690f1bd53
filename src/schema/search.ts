import { Field, Float, InputType, Int } from 'type-graphql';
import type { DomainFilter as Filter } from '../model/filter.ts';
import type { SiteStatus } from '../model/findings.ts';
import type { Order } from '../model/search.ts';
import { SiteStatusEnum } from './availability.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';

export const ORDER_COLUMNS = {
  NAME: 'name',
  MOBILE_PERFORMANCE_SCORE: 'mobile_performance_score',
} as const satisfies Record<string, Order['column']>;

const DomainOrderFieldEnum = enumOf('DomainOrderField', Object.keys(ORDER_COLUMNS));

@InputType()
export class IntRange {
  @Optional(() => Int) gte?: number | null;
  @Optional(() => Int) lte?: number | null;
}

@InputType({
  description:
    'Fields of one filter are joined by AND. Logic is three-valued: a condition on a value that we do not know is neither true nor false, so `not` does not turn it into a match.',
})
export class DomainFilter implements Filter {
  @Optional(() => [DomainFilter]) and?: Filter[] | null;
  @Optional(() => [DomainFilter]) or?: Filter[] | null;
  @Optional(() => DomainFilter) not?: Filter | null;
  @Optional(() => [String], 'Whole public suffixes: `uk` does not match `co.uk`.') tld?: string[] | null;
  @Optional(() => [SiteStatusEnum]) status?: SiteStatus[] | null;
  @Optional(() => [String], 'Any of these, in any letter case.') technology?: string[] | null;
  @Optional(() => IntRange) mobilePerformanceScore?: IntRange | null;
}

@InputType({ description: 'Domains without a value come last, in either direction. Ties go by name.' })
export class DomainOrder {
  @Required(() => DomainOrderFieldEnum) field!: keyof typeof ORDER_COLUMNS;
  @Field(() => Boolean, { nullable: true, defaultValue: false }) descending?: boolean | null;
}

@Plain('isExact is false when counting stopped at its budget; value is then a lower bound.')
export class Count {
  @Required(() => Float) value!: number;
  @Required(() => Boolean) isExact!: boolean;
}
