import { Arg, Args, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import { TOOL_RESULT_LIMITS } from '../model/tool-result.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import {
  type ToolResult,
  ToolResultConnection,
  ToolResultFilter,
  ToolResultInput,
  ToolResultsAddPayload,
} from '../schema/tool-results.ts';
import type { Context } from './context.ts';
import { payload, toConnection } from './results.ts';

@Resolver()
export class ToolResultsResolver {
  @Query(() => ToolResultConnection, { description: "The viewer's own, newest first." })
  async toolResults(
    @Arg('filter', () => ToolResultFilter, { nullable: true }) filter: ToolResultFilter | null,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { core, viewer }: Context,
  ): Promise<Connection<ToolResult>> {
    return toConnection(await core.toolResults.list(viewer, filter ?? {}, page), (result) => result);
  }

  @Mutation(() => ToolResultsAddPayload, {
    description: `Stores up to ${TOOL_RESULT_LIMITS.perMutation} results. A bad one is a user error with its index; the rest are stored. One with the URL, tool and time of an earlier one of the viewer's replaces it.`,
  })
  toolResultsAdd(
    @Arg('results', () => [ToolResultInput]) drafts: ToolResultInput[],
    @Ctx() { core, viewer }: Context,
  ): Promise<ToolResultsAddPayload> {
    return payload<{ toolResults: ToolResult[] }>({ toolResults: [] }, async () => {
      const { results, refusals } = await core.toolResults.add(viewer, drafts);
      return { toolResults: results, refusals };
    });
  }
}
