import { Arg, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import { EXPORT_COLUMNS } from '../core/export/exports.ts';
import type { ExportKind } from '../model/export.ts';
import {
  ExportColumn,
  ExportInput,
  ExportKindEnum,
  type ExportLink,
  ExportPayload,
} from '../schema/export.ts';
import type { Context } from './context.ts';
import { payload } from './results.ts';

@Resolver()
export class ExportResolver {
  @Query(() => [ExportColumn], { description: 'Columns are added over time, but never renamed.' })
  exportColumns(@Arg('kind', () => ExportKindEnum) kind: ExportKind): readonly ExportColumn[] {
    return EXPORT_COLUMNS[kind];
  }

  @Mutation(() => ExportPayload, {
    description:
      'Checks the filter, columns and plan, and gives a link that works until it expires or this key is revoked.',
  })
  exportCreate(
    @Arg('input', () => ExportInput) input: ExportInput,
    @Ctx() { core, viewer }: Context,
  ): Promise<ExportPayload> {
    return payload<{ link: ExportLink | null }>({ link: null }, async () => ({
      link: await core.exportLinks.create(viewer, { ...input, format: input.format ?? 'CSV' }),
    }));
  }
}
