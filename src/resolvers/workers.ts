import { Ctx, Query, Resolver } from 'type-graphql';
import { WorkerStatus } from '../schema/workers.ts';
import type { Context } from './context.ts';

@Resolver()
export class WorkersResolver {
  @Query(() => WorkerStatus, {
    description: 'Admins only. It reads every tracked domain, so do not poll it fast.',
  })
  workerStatus(@Ctx() { core, viewer }: Context): Promise<WorkerStatus> {
    return core.workers.status(viewer);
  }
}
