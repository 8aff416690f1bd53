import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import type { DomainName } from '../model/domain-name.ts';
import { Domain } from '../schema/domain.ts';
import { Technology } from '../schema/technology.ts';
import type { Context, FactsView } from './context.ts';

const TECHNOLOGIES: FactsView<Technology[] | null> = {
  columns: [FOUND_AT.tech, FOUND_AT['tech-browser'], 'technologies'],
  of: (row) => (row[FOUND_AT.tech] || row[FOUND_AT['tech-browser']] ? (row.technologies ?? []) : null),
};

@Resolver(() => Domain)
export class TechnologiesResolver {
  @FieldResolver(() => [Technology], {
    nullable: true,
    description:
      'What `tech` and `tech-browser` found, merged, by name. Null until one of them has succeeded.',
  })
  technologies(@Root() domain: DomainName, @Ctx() context: Context): Promise<Technology[] | null> {
    return context.facts(domain, TECHNOLOGIES);
  }
}
