import { getNamedType, type GraphQLObjectType, type GraphQLResolveInfo } from 'graphql';
import { type FactOwner, FOUND_AT } from '../core/domain-reader.ts';
import type { HistoryArgs } from '../schema/audited.ts';
import type { Connection } from '../schema/connections.ts';
import type { Context, Subject } from './context.ts';
import { toConnection } from './results.ts';
import { sectionView, subfields } from './section.ts';

/** A scanner's past audits, as a connection of its section's type. */
export class History {
  readonly #scanner: FactOwner;
  readonly #device: string;

  constructor(scanner: FactOwner, device = '') {
    this.#scanner = scanner;
    this.#device = device;
  }

  async read<T>(
    { id }: Subject,
    args: HistoryArgs,
    { core }: Context,
    info: GraphQLResolveInfo,
  ): Promise<Connection<T>> {
    const { nodes } = (getNamedType(info.returnType) as GraphQLObjectType).getFields();
    const selected = [
      ...subfields(info.fieldNodes, info, 'nodes'),
      ...subfields(subfields(info.fieldNodes, info, 'edges'), info, 'node'),
    ];
    const type = getNamedType(nodes?.type) as GraphQLObjectType;
    const view = sectionView(type, subfields(selected, info), FOUND_AT[this.#scanner], this.#device);
    const page = await core.history.audits(id, this.#scanner, view.columns, args);
    return toConnection(page, ({ facts }) => view.of(facts) as T);
  }
}
