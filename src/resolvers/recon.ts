import { Arg, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql';
import type { DomainName } from '../model/domain-name.ts';
import { Domain } from '../schema/domain.ts';
import { Ownership, OwnershipPayload } from '../schema/ownership.ts';
import { Recon } from '../schema/recon.ts';
import { batched } from './batched.ts';
import type { Context } from './context.ts';
import { payload } from './results.ts';

type Changed = Pick<OwnershipPayload, 'ownership'>;

const loadReport = batched(({ core, viewer }, domains: readonly DomainName[]) =>
  core.recon.getMany(viewer, domains),
);
const loadProof = batched(({ core, viewer }, domains: readonly DomainName[]) =>
  core.ownership.getMany(
    viewer,
    domains.map(({ name }) => name),
  ),
);

@Resolver(() => Domain)
export class ReconResolver {
  @FieldResolver(() => Recon, { nullable: true })
  recon(@Root() domain: DomainName, @Ctx() context: Context): Promise<Recon | null> {
    return loadReport(context, domain);
  }

  @FieldResolver(() => Ownership, {
    nullable: true,
    description: "The viewer's own, once they have asked for a token.",
  })
  ownership(@Root() domain: DomainName, @Ctx() context: Context): Promise<Ownership | null> {
    return loadProof(context, domain);
  }

  @Mutation(() => OwnershipPayload, {
    description:
      "The TXT record that proves the viewer's control of a name. Asking again gives the same one.",
  })
  ownershipRequest(
    @Arg('domain', () => String) domain: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<OwnershipPayload> {
    return payload<Changed>({ ownership: null }, async () => ({
      ownership: await core.ownership.request(viewer, domain),
    }));
  }

  @Mutation(() => OwnershipPayload, {
    description: 'Looks for the record in DNS now. Leave it published: each recon scan looks again.',
  })
  ownershipVerify(
    @Arg('domain', () => String) domain: string,
    @Ctx() { core, viewer }: Context,
  ): Promise<OwnershipPayload> {
    return payload<Changed>({ ownership: null }, async () => ({
      ownership: await core.ownership.verify(viewer, domain),
    }));
  }
}
