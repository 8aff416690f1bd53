import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Mutation,
  Query,
  Resolver,
  Root,
  Subscription,
} from 'type-graphql';
import type { Scan as StoredScan } from '../model/scan.ts';
import { User } from '../schema/account.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import { Domain } from '../schema/domain.ts';
import { Scan, ScanConnection, Scanner, ScanPayload, ScanRequestInput } from '../schema/scan.ts';
import { Page } from '../schema/page.ts';
import type { Context } from './context.ts';
import { payload, toConnection, toDomain } from './results.ts';

const NO_SCAN: { scan: Scan | null } = { scan: null };

@Resolver(() => Scan)
export class ScanResolver {
  @Query(() => Scan, { nullable: true, description: "Null unless it is the viewer's own." })
  scan(@Arg('id', () => ID) id: string, @Ctx() { core, viewer }: Context): Promise<Scan | null> {
    return core.scans.get(viewer, id);
  }

  @Query(() => [Scanner])
  scanners(@Ctx() { core }: Context): Scanner[] {
    return core.scans.scanners();
  }

  @Mutation(() => ScanPayload, {
    description:
      'Scans now, ahead of scheduled work. The domain need not be tracked or known. Asking again before the scan is over returns the same one.',
  })
  scanRequest(
    @Arg('input', () => ScanRequestInput) input: ScanRequestInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<ScanPayload> {
    return payload(NO_SCAN, async () => ({
      scan: await core.scans.request(viewer, input.domain, input.scanners ?? null, input.url ?? null),
    }));
  }

  @Mutation(() => ScanPayload, {
    description: 'Each requester has their own Scan. Shared work stops only when nobody wants it.',
  })
  scanCancel(@Arg('id', () => ID) id: string, @Ctx() { core, viewer }: Context): Promise<ScanPayload> {
    return payload(NO_SCAN, async () => ({ scan: await core.scans.cancel(viewer, id) }));
  }

  @Subscription(() => Scan, {
    description:
      'Sends the current state first, so a late or reconnecting client misses nothing. Ends with the scan.',
    subscribe: ({ args, context }: { args: { id: string }; context: Context }) =>
      context.core.scans.watch(context.viewer, args.id),
  })
  scanUpdated(@Arg('id', () => ID) _id: string, @Root() scan: StoredScan): Scan {
    return scan;
  }

  @FieldResolver(() => Domain)
  domain(@Root() { domainName }: StoredScan): Domain {
    return toDomain(domainName);
  }

  @FieldResolver(() => Page, { nullable: true, description: 'Null for a scan of the domain.' })
  async page(@Root() { url }: StoredScan, @Ctx() { core, viewer }: Context): Promise<Page | null> {
    return url === null ? null : core.pages.find(viewer, url);
  }
}

@Resolver(() => User)
export class UserScansResolver {
  @FieldResolver(() => ScanConnection, { description: 'Newest first.' })
  async scans(
    @Root() user: Pick<User, 'id'>,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Scan>> {
    return toConnection(await core.scans.list(viewer, user.id, page), (scan) => scan);
  }
}
