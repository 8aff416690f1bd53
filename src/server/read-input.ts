import { assertInputType, coerceInputValue } from 'graphql';
import { Refusal } from '../model/errors.ts';
import { apiSchema } from '../resolvers/build-schema.ts';

/** Checks and converts JSON as the API would a variable of this input type. */
export function readInput(typeName: string, json: unknown): unknown {
  return coerceInputValue(json, assertInputType(apiSchema().getType(typeName)), (path, _, { message }) => {
    throw new Refusal('INVALID', path.length > 0 ? `At ${path.join('.')}: ${message}` : message);
  });
}
