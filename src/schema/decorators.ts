import 'reflect-metadata';
import { Extensions, Field, ObjectType, registerEnumType } from 'type-graphql';

type TypeThunk = Parameters<typeof Field>[0] & (() => unknown);

/** An object type whose plain fields are read straight off the value, which the compiled executor inlines. */
export function Plain(description?: string): ClassDecorator {
  return ObjectType({ simpleResolvers: true, description });
}

export function Required(type: TypeThunk, description?: string): PropertyDecorator {
  return Field(type, { description });
}

export function Optional(type: TypeThunk, description?: string): PropertyDecorator {
  return Field(type, { nullable: true, description });
}

/** Where a field of a domain's section comes from. */
export interface ColumnSource {
  /** A column of `domains_processed`. `DEVICE` in it stands for `mobile` or `desktop`. */
  column: string;
  convert?: (stored: never) => unknown;
}

export function Column(column: string, convert?: ColumnSource['convert']): PropertyDecorator {
  return Extensions({ source: { column, convert } satisfies ColumnSource });
}

/** A GraphQL enum whose values are these strings. */
export function enumOf(
  name: string,
  values: readonly string[],
  description?: string,
): Record<string, string> {
  const members = Object.fromEntries(values.map((value) => [value, value]));
  registerEnumType(members, { name, description });
  return members;
}
