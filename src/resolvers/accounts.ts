import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import {
  ApiKey,
  ApiKeyCreateInput,
  ApiKeyCreatePayload,
  ApiKeyRevokePayload,
  User,
  UserCreateInput,
  UserPayload,
} from '../schema/account.ts';
import { Billing, BillingAddress, Profile, ProfileInput } from '../schema/profile.ts';
import type { Context } from './context.ts';
import { payload } from './results.ts';

const NO_USER: { user: User | null } = { user: null };
const NO_KEY: { apiKey: ApiKey | null; token: string | null } = { apiKey: null, token: null };

@Resolver(() => User)
export class AccountResolver {
  @Query(() => User)
  viewer(@Ctx() { viewer }: Context): User {
    return viewer;
  }

  @FieldResolver(() => Profile)
  profile(@Root() user: Pick<User, 'id'>, @Ctx() { core, viewer }: Context): Promise<Profile> {
    return core.accounts.profile(viewer, user.id);
  }

  @FieldResolver(() => Billing, { nullable: true })
  billing(@Root() user: Pick<User, 'id'>, @Ctx() { core, viewer }: Context): Promise<Billing | null> {
    return core.accounts.billing(viewer, user.id);
  }

  @FieldResolver(() => [ApiKey], { description: 'Oldest first.' })
  apiKeys(@Root() user: Pick<User, 'id'>, @Ctx() { core, viewer }: Context): Promise<ApiKey[]> {
    return core.keys.list(viewer, user.id);
  }

  @Mutation(() => UserPayload, { description: 'Omitted keeps, null clears.' })
  profileUpdate(
    @Arg('input', () => ProfileInput) input: ProfileInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<UserPayload> {
    return payload(NO_USER, () => core.accounts.updateProfile(viewer, input).then(() => ({ user: viewer })));
  }

  @Mutation(() => UserPayload, { description: 'Omitted keeps, null clears.' })
  billingUpdate(
    @Arg('input', () => BillingAddress) input: BillingAddress,
    @Ctx() { core, viewer }: Context,
  ): Promise<UserPayload> {
    return payload(NO_USER, () => core.accounts.updateBilling(viewer, input).then(() => ({ user: viewer })));
  }

  @Mutation(() => UserPayload, { description: 'Admins only.' })
  userCreate(
    @Arg('input', () => UserCreateInput) input: UserCreateInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<UserPayload> {
    return payload(NO_USER, async () => ({ user: await core.accounts.create(viewer, input) }));
  }

  @Mutation(() => ApiKeyCreatePayload)
  apiKeyCreate(
    @Arg('input', () => ApiKeyCreateInput) input: ApiKeyCreateInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<ApiKeyCreatePayload> {
    return payload(NO_KEY, () => core.keys.create(viewer, input));
  }

  @Mutation(() => ApiKeyRevokePayload, { description: 'Takes effect at once, on open websockets too.' })
  apiKeyRevoke(
    @Arg('id', () => ID) id: string,
    @Arg('userId', () => ID, { nullable: true, description: 'Admins only; default the viewer.' })
    userId: string | null | undefined,
    @Ctx() { core, viewer }: Context,
  ): Promise<ApiKeyRevokePayload> {
    return payload(NO_KEY, async () => ({ apiKey: await core.keys.revoke(viewer, id, userId), token: null }));
  }
}
