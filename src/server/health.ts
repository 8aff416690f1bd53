import { createHash, timingSafeEqual } from 'node:crypto';
import Fastify, { type FastifyInstance } from 'fastify';
import type { Settings } from '../model/settings.ts';
import { listen, type Server } from './listen.ts';

export interface HealthParts {
  settings: Settings;
  meters: { contentType: string; text(): Promise<string> };
  /** Why requests should go elsewhere, or null. */
  unreadiness(): Promise<string | null>;
}

function isSame(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

export function serveHealth(fastify: FastifyInstance, parts: HealthParts): void {
  const { meters, settings } = parts;
  fastify.get('/healthz', () => ({ status: 'ok' }));
  fastify.get('/readyz', async (_, reply) => {
    const problem = await parts.unreadiness();
    return reply.code(problem ? 503 : 200).send({ status: problem ?? 'ok' });
  });
  // Its token is not an API key, since checking one of those needs the store to be up.
  fastify.get('/metrics', async ({ headers }, reply) => {
    const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    if (settings.metricsToken !== null && !isSame(given, settings.metricsToken))
      return reply.code(401).header('www-authenticate', 'Bearer').send('Send BLUEFROG_METRICS_TOKEN.\n');
    return reply.type(meters.contentType).send(await meters.text());
  });
}

/** For a process that does not serve the API. */
export function startHealthServer(parts: HealthParts): Promise<Server> {
  const fastify = Fastify({ forceCloseConnections: true });
  serveHealth(fastify, parts);
  return listen(fastify, parts.settings, () => fastify.close());
}
