import { Int } from 'type-graphql';
import { Optional, Plain, Required } from './decorators.ts';

@Plain()
export class Technology {
  @Required(() => String) name!: string;
  @Optional(() => String) version!: string | null;
  @Required(() => [String]) categories!: string[];
  @Optional(() => Int, 'From 50 to 100. Weaker matches are left out.') confidence!: number | null;
  @Required(() => [String], 'What matched, such as `header server: nginx` or `implied by WordPress`.')
  evidence!: string[];
}
