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
import type { Context, FactsView, Subject } from './context.ts';

function fieldsIn(selectionSet: SelectionSetNode | undefined, info: GraphQLResolveInfo): FieldNode[] {
  return (selectionSet?.selections ?? []).flatMap((selection) => {
    if (selection.kind === Kind.FIELD) return selection;
    const fragment =
      selection.kind === Kind.FRAGMENT_SPREAD ? info.fragments[selection.name.value] : selection;
    return fieldsIn(fragment?.selectionSet, info);
  });
}

/** The fields selected under these, or those of one name. Skipped ones count: a column too many is harmless. */
export function subfields(nodes: readonly FieldNode[], info: GraphQLResolveInfo, name?: string): FieldNode[] {
  const fields = nodes.flatMap((node) => fieldsIn(node.selectionSet, info));
  return name === undefined ? fields : fields.filter((field) => field.name.value === name);
}

/** Makes an object of `type` from the columns that its selected fields name. */
export function sectionView(
  type: GraphQLObjectType,
  selected: FieldNode[],
  presentIf: FactColumn,
  device: string,
): FactsView<unknown> {
  const definitions = type.getFields();
  const fields = [...new Set(selected.map((field) => field.name.value))].flatMap((name) => {
    const source = definitions[name]?.extensions.source as ColumnSource | undefined;
    if (source === undefined) return [];
    return { name, column: source.column.replace('DEVICE', device) as FactColumn, convert: source.convert };
  });
  const blank = Object.fromEntries<unknown>(fields.map(({ name }) => [name, null]));
  return {
    columns: [...new Set([presentIf, ...fields.map(({ column }) => column)])],
    of: (row) => {
      if (row[presentIf] === null) return null;
      const section = { ...blank };
      for (const { name, column, convert } of fields)
        section[name] = convert ? convert(row[column] as never) : row[column];
      return section;
    },
  };
}

/** A section of a domain or page, such as `site`: its fields come from the columns that its type names. */
export class Section {
  readonly #presentIf: FactColumn;
  readonly #device: string;
  readonly #views = new WeakMap<readonly FieldNode[], FactsView<unknown>>();

  /** The section is null while the column `presentIf` is. */
  constructor(presentIf: FactColumn, device = '') {
    this.#presentIf = presentIf;
    this.#device = device;
  }

  read<T>(subject: Subject | DomainName, context: Context, info: GraphQLResolveInfo): Promise<T | null> {
    return context.facts(
      subject,
      this.#views.get(info.fieldNodes) ?? this.#viewFor(info),
    ) as Promise<T | null>;
  }

  #viewFor(info: GraphQLResolveInfo): FactsView<unknown> {
    const type = getNamedType(info.returnType) as GraphQLObjectType;
    const view = sectionView(type, subfields(info.fieldNodes, info), this.#presentIf, this.#device);
    this.#views.set(info.fieldNodes, view);
    return view;
  }
}
