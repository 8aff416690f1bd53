import { CATEGORIES, SITE_TYPES } from '../model/classification.ts';
import { DateTime } from './date-time.ts';
import { Column, Optional, Plain, Required } from './decorators.ts';

@Plain('Who runs a site and what it is about, from its home page.')
export class Classification {
  @Column('site_type') @Optional(() => String, `One of ${SITE_TYPES.join(', ')}.`) siteType!: string | null;
  @Column('site_category')
  @Optional(() => String, `One of ${CATEGORIES.join(', ')}. Null for a parked page.`)
  category!: string | null;
  @Column('site_type_tags')
  @Required(() => [String], 'Lower-case keywords, from no fixed list.')
  tags!: string[];
  @Column('classify_evidence')
  @Required(() => [String], 'What the rules and an embedding model went by. A language model gives none.')
  evidence!: string[];
  @Column('classify_model')
  @Optional(
    () => String,
    'The language model that answered, or the embedding model that helped; null for the rules alone.',
  )
  model!: string | null;
  @Column('classify_found_at') @Optional(() => DateTime) classifiedAt!: Date | null;
}

@Plain()
export class TaxonomyEntry {
  @Required(() => String) name!: string;
  @Required(() => String) description!: string;
}

@Plain('The values that a classification can have.')
export class Taxonomy {
  @Required(() => [TaxonomyEntry]) siteTypes!: TaxonomyEntry[];
  @Required(() => [TaxonomyEntry]) categories!: TaxonomyEntry[];
}
