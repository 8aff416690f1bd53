import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import type { Device } from '../model/findings.ts';
import { Audited, HistoryArgs } from '../schema/audited.ts';
import type { Connection } from '../schema/connections.ts';
import { DeviceEnum, LighthouseResult, LighthouseResultConnection } from '../schema/lighthouse.ts';
import type { Context, Subject } from './context.ts';
import { History } from './history.ts';
import { Section } from './section.ts';

const CURRENT = {
  MOBILE: new Section(FOUND_AT.lighthouse, 'mobile'),
  DESKTOP: new Section(FOUND_AT.lighthouse, 'desktop'),
};
const PAST = { MOBILE: new History('lighthouse', 'mobile'), DESKTOP: new History('lighthouse', 'desktop') };

@Resolver(() => Audited)
export class LighthouseResolver {
  @FieldResolver(() => LighthouseResult, { nullable: true })
  lighthouse(
    @Root() subject: Subject,
    @Arg('device', () => DeviceEnum, { nullable: true, defaultValue: 'MOBILE' }) device: Device | null,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<LighthouseResult | null> {
    return CURRENT[device ?? 'MOBILE'].read(subject, context, info);
  }

  @FieldResolver(() => LighthouseResultConnection, { description: 'Successful audits, newest first.' })
  lighthouseHistory(
    @Root() subject: Subject,
    @Arg('device', () => DeviceEnum, { nullable: true, defaultValue: 'MOBILE' }) device: Device | null,
    @Args(() => HistoryArgs) args: HistoryArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<LighthouseResult>> {
    return PAST[device ?? 'MOBILE'].read(subject, args, context, info);
  }
}
