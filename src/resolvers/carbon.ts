import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import { Audited, HistoryArgs } from '../schema/audited.ts';
import type { Connection } from '../schema/connections.ts';
import { CarbonAudit, CarbonAuditConnection } from '../schema/carbon.ts';
import type { Context, Subject } from './context.ts';
import { History } from './history.ts';
import { Section } from './section.ts';

const CURRENT = new Section(FOUND_AT.carbon);
const PAST = new History('carbon');

@Resolver(() => Audited)
export class CarbonResolver {
  @FieldResolver(() => CarbonAudit, { nullable: true })
  carbon(
    @Root() subject: Subject,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<CarbonAudit | null> {
    return CURRENT.read(subject, context, info);
  }

  @FieldResolver(() => CarbonAuditConnection, { description: 'Successful audits, newest first.' })
  carbonHistory(
    @Root() subject: Subject,
    @Args(() => HistoryArgs) args: HistoryArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<CarbonAudit>> {
    return PAST.read(subject, args, context, info);
  }
}
