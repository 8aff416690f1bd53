import { Field, Float, InputType } from 'type-graphql';
import {
  FACET_FIELDS,
  type FacetField,
  type FieldName,
  NUMBER_FIELDS,
  type NumberField,
} from '../model/search-fields.ts';
import { Optional, Plain, Required } from './decorators.ts';
import { enumOfFields, SearchFieldEnum } from './domain-filter.ts';

export { DomainFilter, IntRange } from './domain-filter.ts';

const DomainOrderFieldEnum = enumOfFields('DomainOrderField', ['name', ...NUMBER_FIELDS]);
export const FacetFieldEnum = enumOfFields('FacetField', FACET_FIELDS);

@InputType({ description: 'Domains without a value come last, in either direction. Ties go by name.' })
export class DomainOrder {
  @Required(() => DomainOrderFieldEnum) field!: NumberField | 'name';
  @Field(() => Boolean, { nullable: true, defaultValue: false }) descending?: boolean | null;
}

@Plain('isExact is false when counting stopped at its budget; value is then a lower bound.')
export class Count {
  @Required(() => Float) value!: number;
  @Required(() => Boolean) isExact!: boolean;
}

@Plain()
export class FacetValue {
  @Required(() => String, 'As the filter of this field takes it.') value!: string;
  @Required(() => Float) count!: number;
}

@Plain("A field's commonest values among a filter's matches.")
export class Facet {
  @Required(() => FacetFieldEnum) field!: FacetField;
  @Required(() => [FacetValue]) values!: FacetValue[];
  @Required(() => Float, 'The matches that were counted.') total!: number;
  @Required(() => Float, 'Those of them for which the field is not known, or only in part.') unknown!: number;
  @Required(() => Boolean, 'False when `total` is only a sample of the matches.') isExact!: boolean;
}

@Plain()
export class CoverageGap {
  @Required(() => SearchFieldEnum) field!: FieldName;
  @Optional(() => String, 'The scanner that measures it.') scanner!: string | null;
  @Required(() => Count, 'The undecided domains that lack it.') count!: Count;
}

@Plain()
export class Coverage {
  @Required(() => Count) matching!: Count;
  @Required(
    () => Count,
    'Domains that nothing known rules out, but that lack a value which the filter tests.',
  )
  undecided!: Count;
  @Required(() => [CoverageGap], 'Largest first. A domain can be in several.') gaps!: CoverageGap[];
}

@Plain('A technology that the rules can detect.')
export class TechnologySuggestion {
  @Required(() => String) name!: string;
  @Required(() => [String]) categories!: string[];
}
