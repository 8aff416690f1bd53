import { Arg, Ctx, Mutation, Query, Resolver } from 'type-graphql';
import { Job, JobPayload } from '../schema/background-job.ts';
import type { Context } from './context.ts';
import { payload } from './results.ts';

function jobPayload(change: () => Promise<Job>): Promise<JobPayload> {
  return payload<{ job: Job | null }>({ job: null }, async () => ({ job: await change() }));
}

@Resolver()
export class JobsResolver {
  @Query(() => [Job], { description: 'Admins only.' })
  jobs(@Ctx() { core, viewer }: Context): Promise<Job[]> {
    return core.jobs.list(viewer);
  }

  @Mutation(() => JobPayload, {
    description: 'Admins only. It keeps its place, and stays paused over restarts.',
  })
  jobPause(@Arg('name', () => String) name: string, @Ctx() { core, viewer }: Context): Promise<JobPayload> {
    return jobPayload(() => core.jobs.pause(viewer, name));
  }

  @Mutation(() => JobPayload, { description: 'Admins only. Ends a pause.' })
  jobStart(@Arg('name', () => String) name: string, @Ctx() { core, viewer }: Context): Promise<JobPayload> {
    return jobPayload(() => core.jobs.start(viewer, name));
  }

  @Mutation(() => JobPayload, { description: 'Admins only. Runs it now, and ends a pause.' })
  jobRun(
    @Arg('name', () => String) name: string,
    @Arg('dryRun', () => Boolean, { nullable: true, defaultValue: false }) dryRun: boolean | null,
    @Ctx() { core, viewer }: Context,
  ): Promise<JobPayload> {
    return jobPayload(() => core.jobs.run(viewer, name, dryRun ?? false));
  }
}
