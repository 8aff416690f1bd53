import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { type GraphQLSchema, OperationTypeNode } from 'graphql';
import type { Log } from '../model/log.ts';
import type { Context } from '../resolvers/context.ts';
import { formatError, requestError } from './errors.ts';

/** Gives the plugins that take over execution. With none, Apollo runs as it ships. */
export type Execution = (log: Log) => ApolloServerPlugin<Context>[];

const REQUEST_ERRORS = [
  'GRAPHQL_PARSE_FAILED',
  'GRAPHQL_VALIDATION_FAILED',
  'BAD_USER_INPUT',
  'OPERATION_RESOLUTION_FAILURE',
];

/** GraphQL over HTTP: a bad operation is a 400 for clients that accept the newer media type, and else a 200. */
const statusByMediaType: ApolloServerPlugin<Context> = {
  requestDidStart: async () => ({
    async willSendResponse({ request, response: { body, http } }) {
      if (body.kind !== 'single' || body.singleResult.data !== undefined) return;
      if (!REQUEST_ERRORS.includes(String(body.singleResult.errors?.[0]?.extensions?.code))) return;
      const isNewer = request.http?.headers.get('accept')?.includes('application/graphql-response+json');
      http.status = isNewer ? 400 : 200;
      if (isNewer) http.headers.set('content-type', 'application/graphql-response+json; charset=utf-8');
    },
  }),
};

const subscriptionsNeedWebsocket: ApolloServerPlugin<Context> = {
  requestDidStart: async () => ({
    async didResolveOperation({ operation }) {
      if (operation?.operation !== OperationTypeNode.SUBSCRIPTION) return;
      throw requestError(
        'BAD_REQUEST',
        'A subscription needs a websocket to this same URL, speaking graphql-ws.',
        400,
      );
    },
  }),
};

export function createApollo(schema: GraphQLSchema, execution: Execution, log: Log): ApolloServer<Context> {
  const relay = (level: keyof Log) => (message: unknown) => log[level]({}, String(message));
  return new ApolloServer<Context>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // A stored hash would bring a query past the limits, which read its text.
    persistedQueries: false,
    // The guard protects cookies, and we use none: a forged request cannot carry the bearer token.
    csrfPrevention: false,
    formatError: (formatted, error) => formatError(log, formatted, error),
    logger: { debug: relay('debug'), info: relay('info'), warn: relay('warn'), error: relay('error') },
    plugins: [
      statusByMediaType,
      subscriptionsNeedWebsocket,
      ...execution(log),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
    ],
  });
}
