import { Arg, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from 'type-graphql';
import { latestTests, SCANS_FOR_TESTS } from '../core/profile-tests.ts';
import {
  AccountDeleteInput,
  AccountDeletePayload,
  AccountExportPayload,
  SignInsRevokePayload,
} from '../schema/account.ts';
import { Profile, ProfileTest } from '../schema/profile.ts';
import type { Context } from './context.ts';
import { payload } from './results.ts';

const DOMAINS_IN_PROFILE = 1000;

@Resolver(() => Profile)
export class ProfileResolver {
  @FieldResolver(() => [String], {
    description: `The first ${DOMAINS_IN_PROFILE} tracked names. \`trackedDomains\` pages through all.`,
  })
  async domains(@Root() { id }: Pick<Profile, 'id'>, @Ctx() { core, viewer }: Context): Promise<string[]> {
    const { nodes } = await core.tracking.list(viewer, id, null, { first: DOMAINS_IN_PROFILE });
    return nodes.map(({ name }) => name);
  }

  @FieldResolver(() => [ProfileTest], {
    description: `One for each scanner, from the newest ${SCANS_FOR_TESTS} scans. Newest first.`,
  })
  async tests(@Root() { id }: Pick<Profile, 'id'>, @Ctx() { core, viewer }: Context): Promise<ProfileTest[]> {
    return latestTests((await core.scans.list(viewer, id, { first: SCANS_FOR_TESTS })).nodes);
  }

  @Mutation(() => SignInsRevokePayload, {
    description: 'Refuses every JWT from a sign-in until now, and ends export links. Keys stay.',
  })
  signInsRevoke(
    @Arg('userId', () => ID, { nullable: true, description: 'Admins only; default the viewer.' })
    userId: string | null | undefined,
    @Ctx() { core, viewer }: Context,
  ): Promise<SignInsRevokePayload> {
    return payload<{ revokedAt: Date | null }>({ revokedAt: null }, async () => ({
      revokedAt: await core.accounts.revokeSignIns(viewer, userId),
    }));
  }

  @Mutation(() => AccountExportPayload, { description: "A link to all of the viewer's data, as JSON." })
  accountExport(@Ctx() { core, viewer }: Context): Promise<AccountExportPayload> {
    return payload<Omit<AccountExportPayload, 'userErrors'>>({ url: null, path: null, expiresAt: null }, () =>
      core.accountExport.link(viewer),
    );
  }

  @Mutation(() => AccountDeletePayload, {
    description: 'Locks the account at once, and erases its data in the background. It cannot be undone.',
  })
  accountDelete(
    @Arg('input', () => AccountDeleteInput) input: AccountDeleteInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<AccountDeletePayload> {
    return payload<{ deletedUserId: string | null }>({ deletedUserId: null }, async () => ({
      deletedUserId: await core.accountDeletion.request(viewer, input),
    }));
  }
}
