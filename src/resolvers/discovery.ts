import { Readable } from 'node:stream';
import { Arg, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import type { importDomains } from '../core/discovery/import-domains.ts';
import { Refusal } from '../model/errors.ts';
import { DiscoveryStatus, DomainImportInput, DomainImportPayload } from '../schema/discovery.ts';
import type { Context } from './context.ts';
import { payload } from './results.ts';

const MAX_LISTED_REJECTS = 1000;
// Only gzip can bring this many within the size of a request.
const MAX_LINES = 500_000;

function sourceOf({ text, base64 }: DomainImportInput): Parameters<typeof importDomains>[2] {
  if (typeof text === 'string' && typeof base64 !== 'string') return { text };
  if (typeof text === 'string' || typeof base64 !== 'string')
    throw new Refusal('INVALID', 'Give either text or base64.', ['input']);
  if (/[^\w+/=\s-]/.test(base64)) throw new Refusal('INVALID', 'base64 is not base64.', ['input', 'base64']);
  return { bytes: Readable.from([Buffer.from(base64, 'base64')]) };
}

@Resolver()
export class DiscoveryResolver {
  @Query(() => DiscoveryStatus, { description: 'Admins only.' })
  discoveryStatus(@Ctx() { core, viewer }: Context): Promise<DiscoveryStatus> {
    return core.discovery.status(viewer);
  }

  @Mutation(() => DomainImportPayload, {
    description: 'Admins only. For a file too large for one request, use `bluefrog import domains`.',
  })
  domainImport(
    @Arg('input', () => DomainImportInput) input: DomainImportInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<DomainImportPayload> {
    const totals: Omit<DomainImportPayload, 'userErrors'> = { added: 0, known: 0, rejected: 0, rejects: [] };
    const lines = (): number => totals.added + totals.known + totals.rejected;
    return payload(totals, async () => {
      const { importDomains } = await import('../core/discovery/import-domains.ts');
      for await (const { added, known, rejects } of importDomains(core, viewer, sourceOf(input), input)) {
        totals.added += added;
        totals.known += known;
        totals.rejected += rejects.length;
        totals.rejects.push(...rejects.slice(0, MAX_LISTED_REJECTS - totals.rejects.length));
        if (lines() > MAX_LINES)
          throw new Refusal(
            'LIMIT_EXCEEDED',
            `One call takes up to ${MAX_LINES} lines. Use bluefrog import domains.`,
            ['input'],
          );
      }
      if (lines() === 0) throw new Refusal('INVALID', 'The file holds no records.', ['input']);
      return totals;
    });
  }
}
