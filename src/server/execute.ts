import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { execute } from 'graphql';
import type { Core } from '../core/core.ts';
import type { Viewer } from '../model/account.ts';
import { apiSchema } from '../resolvers/build-schema.ts';
import { Context } from '../resolvers/context.ts';

/** Runs one of our own operations in this process, for commands. Throws its first error. */
export async function executeLocally<Data, Variables extends Record<string, unknown>>(
  core: Core,
  viewer: Viewer,
  document: TypedDocumentNode<Data, Variables>,
  variableValues: Variables,
): Promise<Data> {
  const result = await execute({
    schema: apiSchema(),
    document,
    variableValues,
    contextValue: new Context(core, viewer),
  });
  const [error] = result.errors ?? [];
  if (error) throw error.originalError ?? error;
  return result.data as Data;
}
