import {
  type FieldNode,
  getNamedType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  Kind,
  type SelectionSetNode,
} from 'graphql';
import type { FactColumn } from '../core/domain-reader.ts';
import type { DomainName } from '../model/domain-name.ts';
import type { ColumnSource } from '../schema/decorators.ts';
import type { Context } from './context.ts';

interface Plan {
  columns: FactColumn[];
  fields: { name: string; column: FactColumn; convert: ColumnSource['convert'] }[];
}

/** Skipped fields are included: reading a column too many is harmless. */
function selectedNames(selectionSet: SelectionSetNode | undefined, info: GraphQLResolveInfo): string[] {
  return (selectionSet?.selections ?? []).flatMap((selection) => {
    if (selection.kind === Kind.FIELD) return selection.name.value;
    const fragment =
      selection.kind === Kind.FRAGMENT_SPREAD ? info.fragments[selection.name.value] : selection;
    return selectedNames(fragment?.selectionSet, info);
  });
}

/** A section of a domain, such as `site`: its fields come from the columns that its type names. */
export class Section {
  readonly #presentIf: FactColumn;
  readonly #device: string;
  readonly #plans = new WeakMap<readonly FieldNode[], Plan>();

  /** The section is null while the column `presentIf` is. */
  constructor(presentIf: FactColumn, device = '') {
    this.#presentIf = presentIf;
    this.#device = device;
  }

  async read<T>(domain: DomainName, context: Context, info: GraphQLResolveInfo): Promise<T | null> {
    const { columns, fields } = this.#plans.get(info.fieldNodes) ?? this.#plan(info);
    const row = await context.facts.load({ domain, columns });
    if (row === null || row[this.#presentIf] === null) return null;
    const section: Record<string, unknown> = {};
    for (const { name, column, convert } of fields)
      section[name] = convert ? convert(row[column] as never) : row[column];
    return section as T;
  }

  #plan(info: GraphQLResolveInfo): Plan {
    const definitions = (getNamedType(info.returnType) as GraphQLObjectType).getFields();
    const names = new Set(info.fieldNodes.flatMap((node) => selectedNames(node.selectionSet, info)));
    const fields = [...names].flatMap((name) => {
      const source = definitions[name]?.extensions.source as ColumnSource | undefined;
      if (source === undefined) return [];
      return {
        name,
        column: source.column.replace('DEVICE', this.#device) as FactColumn,
        convert: source.convert,
      };
    });
    const plan = { fields, columns: [this.#presentIf, ...fields.map(({ column }) => column)] };
    this.#plans.set(info.fieldNodes, plan);
    return plan;
  }
}
