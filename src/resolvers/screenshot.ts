import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import type { Device } from '../model/findings.ts';
import { Audited, HistoryArgs } from '../schema/audited.ts';
import type { Connection } from '../schema/connections.ts';
import { DeviceEnum } from '../schema/lighthouse.ts';
import { Screenshot, ScreenshotConnection } from '../schema/screenshot.ts';
import type { Context, Subject } from './context.ts';
import { History } from './history.ts';
import { Section } from './section.ts';

const CURRENT = {
  MOBILE: new Section(FOUND_AT.screenshot, 'mobile'),
  DESKTOP: new Section(FOUND_AT.screenshot, 'desktop'),
};
const PAST = { MOBILE: new History('screenshot', 'mobile'), DESKTOP: new History('screenshot', 'desktop') };

@Resolver(() => Audited)
export class ScreenshotResolver {
  @FieldResolver(() => Screenshot, { nullable: true })
  screenshot(
    @Root() subject: Subject,
    @Arg('device', () => DeviceEnum, { nullable: true, defaultValue: 'MOBILE' }) device: Device | null,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Screenshot | null> {
    return CURRENT[device ?? 'MOBILE'].read(subject, context, info);
  }

  @FieldResolver(() => ScreenshotConnection, { description: 'Newest first.' })
  screenshotHistory(
    @Root() subject: Subject,
    @Arg('device', () => DeviceEnum, { nullable: true, defaultValue: 'MOBILE' }) device: Device | null,
    @Args(() => HistoryArgs) args: HistoryArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<Screenshot>> {
    return PAST[device ?? 'MOBILE'].read(subject, args, context, info);
  }
}
