import type { ApolloServerOptionsWithGateway } from '@apollo/server';
import {
  type DocumentNode,
  type ExecutionResult,
  getOperationAST,
  getVariableValues,
  GraphQLError,
  type GraphQLSchema,
} from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import type { Context } from '../resolvers/context.ts';

type Gateway = ApolloServerOptionsWithGateway<Context>['gateway'];

interface Request {
  document: DocumentNode;
  queryHash: string;
  operationName: string | null;
  request: { variables?: Record<string, unknown> };
  context: unknown;
}

// A compiled operation holds many times its text in code, so the cache counts both entries and text.
const CACHE = { max: 500, maxSize: 2 ** 20 };

/** graphql-jit's errors only look like GraphQLErrors, and Apollo treats anything else as its own fault. */
function asGraphQLError(error: GraphQLError, code?: string): GraphQLError {
  const { message, nodes, path, originalError, extensions, locations } = error;
  const rewrapped = new GraphQLError(message, {
    nodes,
    path,
    originalError,
    extensions: { code, ...extensions },
  });
  return Object.assign(rewrapped, { locations });
}

/** Runs each operation as code that graphql-jit compiled for it. A gateway is Apollo's one way to swap executors. */
export function compiledExecutor(schema: GraphQLSchema): { gateway: Gateway } {
  const cache = new LRUCache<string, CompiledQuery | ExecutionResult>(CACHE);

  const executor = async ({
    document,
    queryHash,
    operationName,
    request,
    context,
  }: Request): Promise<ExecutionResult> => {
    // The reference implementation checks variables, so that its refusals are worded as everywhere else.
    const definitions = getOperationAST(document, operationName)?.variableDefinitions ?? [];
    const { errors } = getVariableValues(schema, definitions, request.variables ?? {}, { maxErrors: 50 });
    if (errors) return { errors: errors.map((error) => asGraphQLError(error, 'BAD_USER_INPUT')) };

    const key = `${queryHash} ${operationName}`;
    let compiled = cache.get(key);
    if (compiled === undefined) {
      compiled = compileQuery(schema, document, operationName ?? undefined);
      cache.set(key, compiled, { size: document.loc?.end ?? 1 });
    }
    const result = isCompiledQuery(compiled)
      ? await compiled.query(undefined, context, request.variables)
      : compiled;
    return result.errors
      ? { ...result, errors: result.errors.map((error) => asGraphQLError(error)) }
      : result;
  };

  const gateway: Gateway = {
    onSchemaLoadOrUpdate(listener) {
      listener({ apiSchema: schema, coreSupergraphSdl: '' });
      return () => undefined;
    },
    load: async () => ({ executor }),
    stop: async () => undefined,
  };
  return { gateway };
}
