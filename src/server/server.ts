import type { ServerOptions as HttpOptions } from 'node:http';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import cors from '@fastify/cors';
import Fastify, { type FastifyError, type FastifyRequest } from 'fastify';
import type { Core } from '../core/core.ts';
import type { Log } from '../model/log.ts';
import { apiSchema } from '../resolvers/build-schema.ts';
import { serveAccountExport } from './account-export.ts';
import { createApollo, type Execution } from './apollo.ts';
import { serveClientReports } from './client-reports.ts';
import { compiledExecutor } from './compiled-executor.ts';
import { serveDashboard } from './dashboard.ts';
import { serveDownloads } from './downloads.ts';
import { serveExports } from './exports.ts';
import { Gate } from './gate.ts';
import { serveGraphiql } from './graphiql/route.ts';
import { type HealthParts, serveHealth } from './health.ts';
import { listen, type Server } from './listen.ts';
import { LIMITS, type Operation } from './operation-limits.ts';
import { serveStripeWebhook } from './stripe-webhook.ts';
import { serveWebsockets } from './websocket.ts';

export interface ServerOptions {
  /** The domain in GraphiQL's examples. */
  exampleDomain?: string;
  execution?: Execution;
}

export interface ServerParts extends HealthParts {
  core: Core;
  log: Log;
}

const REQUEST_TIMEOUT_MS = 60_000;
const DRAIN_MS = 5000;

/** What Apollo will run, read as leniently as it does. It refuses the rest itself. */
function operationOf({ method, body, url }: FastifyRequest): Operation | null {
  // Not fastify's own reading of the URL, which differs from Apollo's on a stray percent sign.
  const given = method === 'POST' ? body : Object.fromEntries(new URL(url, 'http://host').searchParams);
  const { query, operationName, variables } = (given ?? {}) as Record<string, unknown>;
  if (typeof query !== 'string') return null;
  let values = variables;
  try {
    if (typeof variables === 'string') values = JSON.parse(variables);
  } catch {
    values = null;
  }
  return {
    query,
    operationName: typeof operationName === 'string' ? operationName : null,
    variables: typeof values === 'object' ? (values as Operation['variables']) : null,
  };
}

function describeFault(error: FastifyError): { message: string; code: string } {
  if (error.statusCode === 413) {
    return { message: `The request body is larger than ${LIMITS.bodyBytes} bytes.`, code: 'LIMIT_EXCEEDED' };
  }
  if (error.statusCode === 415)
    return { message: 'Send the request as application/json.', code: 'BAD_REQUEST' };
  if ((error.statusCode ?? 500) < 500) return { message: error.message, code: 'BAD_REQUEST' };
  return {
    message: 'The server could not answer this. Its log has the details.',
    code: 'INTERNAL_SERVER_ERROR',
  };
}

export async function startServer(parts: ServerParts, options: ServerOptions = {}): Promise<Server> {
  const { core, settings, log } = parts;
  const schema = apiSchema();
  const gate = new Gate(core, schema, settings.rateLimitPerMinute);
  const apollo = createApollo(schema, options.execution ?? compiledExecutor, log);
  await apollo.start();

  // Clients that offer to upgrade to HTTP/2, as Java's does, are answered in HTTP/1.1.
  const http: HttpOptions = {
    shouldUpgradeCallback: ({ headers }) => headers.upgrade?.toLowerCase() === 'websocket',
  };
  const fastify = Fastify({ bodyLimit: LIMITS.bodyBytes, requestTimeout: REQUEST_TIMEOUT_MS, http });
  fastify.removeContentTypeParser('text/plain');
  fastify.setErrorHandler((error: FastifyError, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status >= 500) log.error({ err: error, route: request.routeOptions.url }, 'a request failed');
    const { message, code } = describeFault(error);
    return reply.code(status).send({ errors: [{ message, extensions: { code } }] });
  });
  if (settings.corsOrigins.length > 0) {
    const origin = settings.corsOrigins.includes('*') ? '*' : settings.corsOrigins;
    await fastify.register(cors, {
      origin,
      methods: ['GET', 'POST'],
      exposedHeaders: ['retry-after'],
      maxAge: 3600,
    });
  }

  const handler = fastifyApolloHandler(apollo, {
    context: (request) => gate.admit(request.headers.authorization, operationOf(request)),
  });
  fastify.route({ url: '/graphql', method: ['GET', 'POST'], exposeHeadRoute: false, handler });
  serveHealth(fastify, parts);
  serveExports(fastify, core, log);
  serveDownloads(fastify, core, gate);
  serveAccountExport(fastify, core, log);
  await serveStripeWebhook(fastify, core);
  serveClientReports(fastify, core);
  serveDashboard(fastify);
  serveGraphiql(fastify, options.exampleDomain ?? 'example.com');
  const websockets = serveWebsockets(fastify.server, schema, gate, log);

  const close = async (): Promise<void> => {
    const cutOff = setTimeout(() => fastify.server.closeAllConnections(), DRAIN_MS);
    await Promise.all([websockets.dispose(), fastify.close()]);
    clearTimeout(cutOff);
    await apollo.stop();
  };
  return listen(fastify, settings, close);
}
