import { type ApolloServerPlugin, HeaderMap } from '@apollo/server';
import { ApolloServerPluginCacheControlDisabled } from '@apollo/server/plugin/disabled';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Log } from '../model/log.ts';
import type { Context } from '../resolvers/context.ts';
import { type CompiledOperation, compileOperation } from './compile-operation.ts';
import { formatError } from './errors.ts';

// A compiled operation holds many times its text in code, so the cache counts both entries and text.
const CACHE = { max: 500, maxSize: 2 ** 20 };

/**
 * Answers each operation with code compiled for it, in place of Apollo's executor.
 */
export function compiledExecutor(log: Log): ApolloServerPlugin<Context>[] {
  const cache = new LRUCache<string, CompiledOperation>(CACHE);
  // graphql-jit's errors only look like GraphQLErrors.
  const format = ({ message, path, originalError, locations }: GraphQLError): GraphQLFormattedError =>
    formatError(log, { message, locations, path }, new GraphQLError(message, { path, originalError }));

  const plugin: ApolloServerPlugin<Context> = {
    requestDidStart: async () => ({
      async responseForOperation({ schema, document, operation, queryHash, source, request, contextValue }) {
        if (operation === undefined) return null;
        const key = `${queryHash} ${operation.name?.value}`;
        let run = cache.get(key);
        if (run === undefined)
          cache.set(key, (run = compileOperation(schema, document, operation)), { size: source.length });
        const result = await run(contextValue, request.variables ?? {});
        if (result === null) return null;
        const singleResult = { data: result.data, errors: result.errors?.map(format) };
        return { http: { headers: new HeaderMap() }, body: { kind: 'single', singleResult } };
      },
    }),
  };
  // Cache control would wrap every resolver, and the compiled code would have to call each.
  return [plugin, ApolloServerPluginCacheControlDisabled()];
}
