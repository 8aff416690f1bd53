import type { TrackedDomain as Tracked } from '../model/account.ts';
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

export function toTrackedDomain({ name, refreshHours, group }: Tracked): TrackedDomain {
  return { domain: toDomain(name), refreshHours, group };
}

export function toConnection<Item, Node>(page: Page<Item>, toNode: (item: Item) => Node): Connection<Node> {
  const nodes = page.nodes.map(toNode);
  return {
    nodes,
    get edges() {
      return nodes.map((node, index) => ({ cursor: page.cursorAt(index), node }));
    },
    pageInfo: page,
  };
}

/** Runs a mutation. A refusal comes back as data: `refused` with its user error. */
export async function payload<Result extends object>(
  refused: Result,
  mutate: () => Promise<Result & Partial<Payload>>,
): Promise<Result & Payload> {
  try {
    return { userErrors: [], ...(await mutate()) };
  } catch (error) {
    if (error instanceof Refusal) return { ...refused, userErrors: [error] };
    throw error;
  }
}
