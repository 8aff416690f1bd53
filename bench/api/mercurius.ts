import Fastify from 'fastify';
import mercurius from 'mercurius';
import type { App } from '../../src/app.ts';
import { apiSchema } from '../../src/resolvers/build-schema.ts';
import { Gate } from '../../src/server/gate.ts';

/** The peer: our schema, resolvers, sign-in and limits, on mercurius with its jit. */
export async function listenWithMercurius({ core, settings }: App): Promise<void> {
  const schema = apiSchema();
  const gate = new Gate(core, schema, settings.rateLimitPerMinute);
  const fastify = Fastify();
  await fastify.register(mercurius, {
    schema,
    jit: 1,
    context: ({ headers, body }) =>
      gate.admit(headers.authorization, {
        ...(body as { query: string }),
        operationName: null,
        variables: null,
      }),
  });
  await fastify.listen({ host: settings.host, port: settings.port });
}
