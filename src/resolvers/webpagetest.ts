import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import { Audited, HistoryArgs } from '../schema/audited.ts';
import type { Connection } from '../schema/connections.ts';
import { WebPageTestResult, WebPageTestResultConnection } from '../schema/webpagetest.ts';
import type { Context, Subject } from './context.ts';
import { History } from './history.ts';
import { Section } from './section.ts';

const CURRENT = new Section(FOUND_AT.webpagetest);
const PAST = new History('webpagetest');

@Resolver(() => Audited)
export class WebPageTestResolver {
  @FieldResolver(() => WebPageTestResult, { nullable: true })
  webPageTest(
    @Root() subject: Subject,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<WebPageTestResult | null> {
    return CURRENT.read(subject, context, info);
  }

  @FieldResolver(() => WebPageTestResultConnection, { description: 'Successful tests, newest first.' })
  webPageTestHistory(
    @Root() subject: Subject,
    @Args(() => HistoryArgs) args: HistoryArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<WebPageTestResult>> {
    return PAST.read(subject, args, context, info);
  }
}
