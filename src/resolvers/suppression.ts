import { Arg, Args, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import { MAX_SUPPRESSIONS_PER_CALL } from '../core/suppressions.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import {
  type Erasure,
  ErasureConnection,
  ErasureInput,
  ErasurePayload,
  type Suppression,
  SuppressionConnection,
  SuppressionPayload,
} from '../schema/suppression.ts';
import type { Context } from './context.ts';
import { payload, toConnection } from './results.ts';

const NO_NAMES: { names: string[] } = { names: [] };
const NO_ERASURE: { erasure: Erasure | null } = { erasure: null };
const PER_CALL = `Takes up to ${MAX_SUPPRESSIONS_PER_CALL} names. A bad one is a user error with its index; the rest count.`;

@Resolver()
export class SuppressionResolver {
  @Query(() => SuppressionConnection, { description: "The viewer's own, in order of name." })
  async suppressions(
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Suppression>> {
    return toConnection(await core.suppressions.list(viewer, page), (suppression) => suppression);
  }

  @Mutation(() => SuppressionPayload, { description: PER_CALL })
  suppressionAdd(
    @Arg('names', () => [String]) names: string[],
    @Ctx() { core, viewer }: Context,
  ): Promise<SuppressionPayload> {
    return payload(NO_NAMES, () => core.suppressions.add(viewer, names));
  }

  @Mutation(() => SuppressionPayload, { description: PER_CALL })
  suppressionRemove(
    @Arg('names', () => [String]) names: string[],
    @Ctx() { core, viewer }: Context,
  ): Promise<SuppressionPayload> {
    return payload(NO_NAMES, () => core.suppressions.remove(viewer, names));
  }

  @Query(() => ErasureConnection, { description: 'For admins.' })
  async erasures(
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<Erasure>> {
    return toConnection(await core.erasures.list(viewer, page), (erasure) => erasure);
  }

  @Mutation(() => ErasurePayload, {
    description:
      'For admins. Removes a domain or an address for every user, and keeps it from being stored again. What is removed cannot be restored.',
  })
  erasureCreate(
    @Arg('input', () => ErasureInput) input: ErasureInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<ErasurePayload> {
    return payload(NO_ERASURE, async () => ({ erasure: await core.erasures.erase(viewer, input) }));
  }

  @Mutation(() => ErasurePayload, { description: 'For admins. Lets a domain or an address be found again.' })
  erasureLift(
    @Arg('input', () => ErasureInput) input: ErasureInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<ErasurePayload> {
    return payload(NO_ERASURE, async () => ({ erasure: await core.erasures.lift(viewer, input) }));
  }
}
