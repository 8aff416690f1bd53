import { hoursInEffect, type TrackedDomain as Tracked } from '../model/account.ts';
import { splitName } from '../model/domain-name.ts';
import { Refusal } from '../model/errors.ts';
import type { Page } from '../model/page.ts';
import type { Connection } from '../schema/connections.ts';
import type { Domain, TrackedDomain } from '../schema/domain.ts';
import type { Payload } from '../schema/user-error.ts';

export function toDomain(name: string): Domain {
  const { label, tld, parent } = splitName(name);
  return { id: name, name, label, tld, parent };
}

export function toTrackedDomain(tracked: Tracked): TrackedDomain {
  const { name } = tracked;
  return { ...tracked, id: name, domain: toDomain(name), effectiveRefreshHours: hoursInEffect(tracked) };
}

class PageConnection<Node> implements Connection<Node> {
  readonly nodes: Node[];
  readonly pageInfo: Page<unknown>;

  constructor(nodes: Node[], page: Page<unknown>) {
    this.nodes = nodes;
    this.pageInfo = page;
  }

  get edges(): Connection<Node>['edges'] {
    return this.nodes.map((node, index) => ({ cursor: this.pageInfo.cursorAt(index), node }));
  }
}

export function toConnection<Item, Node>(page: Page<Item>, toNode: (item: Item) => Node): Connection<Node> {
  return new PageConnection(page.nodes.map(toNode), page);
}

/** Runs a mutation. Refusals come back as data; after one that is thrown, the result is `refused`. */
export async function payload<Result extends object>(
  refused: Result,
  mutate: () => Promise<Result & { refusals?: Refusal[] }>,
): Promise<Result & Payload> {
  const result = await mutate().catch((error: unknown) => {
    if (error instanceof Refusal) return { ...refused, refusals: [error] };
    throw error;
  });
  // Copied, since GraphQL raises any Error that it finds in a result.
  return {
    ...result,
    userErrors: result.refusals?.map(({ code, message, field }) => ({ code, message, field })) ?? [],
  };
}
