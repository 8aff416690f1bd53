import { ArgsType, type ClassType, Field, Int, ObjectType } from 'type-graphql';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../model/page.ts';
import { Optional, Plain, Required } from './decorators.ts';

@Plain('A page may be short, even empty, and not the last: only hasNextPage tells.')
export class PageInfo {
  @Required(() => Boolean) hasNextPage!: boolean;
  @Optional(() => String) endCursor!: string | null;
}

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_PAGE_SIZE,
    description: `At most ${MAX_PAGE_SIZE}.`,
  })
  first?: number | null;
  @Optional(() => String) after?: string | null;
}

export interface Connection<Node> {
  nodes: Node[];
  edges: { cursor: string; node: Node }[];
  pageInfo: PageInfo;
}

export function connectionOf<Node extends object>(
  name: string,
  node: ClassType<Node>,
): ClassType<Connection<Node>> {
  @ObjectType(`${name}Edge`, { simpleResolvers: true })
  class Edge {
    @Required(() => String) cursor!: string;
    @Required(() => node) node!: Node;
  }

  @ObjectType(`${name}Connection`, { simpleResolvers: true })
  class NodeConnection {
    @Required(() => [node]) nodes!: Node[];
    @Required(() => [Edge]) edges!: Edge[];
    @Required(() => PageInfo) pageInfo!: PageInfo;
  }
  return NodeConnection;
}
