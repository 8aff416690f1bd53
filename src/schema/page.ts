import { InputType, ObjectType } from 'type-graphql';
import { Audited } from './audited.ts';
import { connectionOf } from './connections.ts';
import { Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

@ObjectType({
  implements: Audited,
  simpleResolvers: true,
  description: "One of the viewer's own pages. Nobody else sees it or its audits.",
})
export class Page {
  id!: string;
  @Required(() => String) url!: string;
  @Required(() => Boolean, 'False for a page that is only scanned on request.') isTracked!: boolean;
  domainName!: string;
}

export const PageConnection = connectionOf('Page', Page);

@InputType()
export class PageTrackInput {
  @Required(() => String, 'One that the viewer tracks. Its pages share its interval.') domain!: string;
  @Required(() => [String], 'URLs on the domain or its subdomains, or paths such as /checkout.')
  urls!: string[];
}

@Plain()
export class PageTrackPayload extends Payload {
  @Required(() => [Page]) pages!: Page[];
}

@Plain()
export class PageUntrackPayload extends Payload {
  @Required(() => [String]) untrackedUrls!: string[];
}
