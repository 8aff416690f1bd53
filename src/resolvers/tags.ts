import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, Info, Mutation, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import type { AuditedTags } from '../core/expected-tags.ts';
import type { DomainName } from '../model/domain-name.ts';
import type { TagVerdicts } from '../model/tags.ts';
import { Audited, HistoryArgs } from '../schema/audited.ts';
import type { Connection } from '../schema/connections.ts';
import { Domain } from '../schema/domain.ts';
import { ExpectedTagIdsPayload, TagHealth, TagHealthConnection, type TagProblem } from '../schema/tags.ts';
import { batched } from './batched.ts';
import type { Context, Subject } from './context.ts';
import { History } from './history.ts';
import { payload } from './results.ts';
import { Section } from './section.ts';

const CURRENT = new Section(FOUND_AT.tags);
const PAST = new History('tags');

const loadExpected = batched(({ core, viewer }, names: readonly string[]) =>
  core.expectedTags.getMany(viewer, names),
);
const loadProblems = batched(({ core, viewer }, audits: readonly AuditedTags[]) =>
  core.expectedTags.problems(viewer, audits),
);

@Resolver(() => Audited)
export class TagHealthResolver {
  @FieldResolver(() => TagHealth, { nullable: true })
  async tagHealth(
    @Root() subject: Subject,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<TagHealth | null> {
    const health = await CURRENT.read<TagHealth>(subject, context, info);
    return health && { ...health, targetId: subject.id };
  }

  @FieldResolver(() => TagHealthConnection, { description: 'Successful audits, newest first.' })
  async tagHealthHistory(
    @Root() subject: Subject,
    @Args(() => HistoryArgs) args: HistoryArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<TagHealth>> {
    const audits = await PAST.read<TagHealth>(subject, args, context, info);
    for (const health of audits.nodes) health.targetId = subject.id;
    return audits;
  }
}

@Resolver(() => TagHealth)
export class TagProblemsResolver {
  @FieldResolver()
  problems(
    @Root() { targetId, problems }: Pick<TagHealth, 'targetId' | 'problems'>,
    @Ctx() context: Context,
  ): Promise<TagProblem[]> {
    return loadProblems(context, { targetId, verdicts: problems as TagVerdicts });
  }
}

@Resolver(() => Domain)
export class ExpectedTagsResolver {
  @FieldResolver(() => [String], {
    description: "The viewer's own list. Empty when they expect nothing in particular.",
  })
  expectedTagIds(@Root() { name }: DomainName, @Ctx() context: Context): Promise<string[]> {
    return loadExpected(context, name);
  }

  @Mutation(() => ExpectedTagIdsPayload, {
    description:
      'Replaces the tag ids that the viewer expects on a domain and its pages. Any other is then UNEXPECTED_ID.',
  })
  expectedTagIdsSet(
    @Arg('domain', () => String) domain: string,
    @Arg('tagIds', () => [String]) tagIds: string[],
    @Ctx() { core, viewer }: Context,
  ): Promise<ExpectedTagIdsPayload> {
    return payload<Pick<ExpectedTagIdsPayload, 'tagIds'>>({ tagIds: null }, async () => ({
      tagIds: await core.expectedTags.set(viewer, domain, tagIds),
    }));
  }
}
