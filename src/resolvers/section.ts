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
import type { Context, FactsView } from './context.ts';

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
  readonly #views = new WeakMap<readonly FieldNode[], FactsView<unknown>>();

  /** The section is null while the column `presentIf` is. */
  constructor(presentIf: FactColumn, device = '') {
    this.#presentIf = presentIf;
    this.#device = device;
  }

  read<T>(domain: DomainName, context: Context, info: GraphQLResolveInfo): Promise<T | null> {
    return context.facts(
      domain,
      this.#views.get(info.fieldNodes) ?? this.#viewFor(info),
    ) as Promise<T | null>;
  }

  #viewFor(info: GraphQLResolveInfo): FactsView<unknown> {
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
    const blank = Object.fromEntries<unknown>(fields.map(({ name }) => [name, null]));
    const view: FactsView<unknown> = {
      columns: [this.#presentIf, ...fields.map(({ column }) => column)],
      of: (row) => {
        if (row[this.#presentIf] === null) return null;
        const section = { ...blank };
        for (const { name, column, convert } of fields)
          section[name] = convert ? convert(row[column] as never) : row[column];
        return section;
      },
    };
    this.#views.set(info.fieldNodes, view);
    return view;
  }
}
