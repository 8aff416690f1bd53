import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { FastifyInstance } from 'fastify';
import { renderPage } from './page.ts';

const POLICY = [
  "default-src 'self' data: blob:",
  "script-src 'unsafe-inline' 'unsafe-eval' blob:",
  "style-src 'unsafe-inline'",
  "frame-ancestors 'none'",
].join('; ');

export function serveGraphiql(fastify: FastifyInstance, exampleDomain: string): void {
  let page: Promise<{ zipped: Buffer; etag: string }> | undefined;
  // Loaded on first use: it is 9 MB of text.
  const load = async (): Promise<{ zipped: Buffer; etag: string }> => {
    const zipped = await renderPage(exampleDomain);
    return { zipped, etag: `W/"${createHash('sha256').update(zipped).digest('base64url')}"` };
  };

  fastify.get('/graphiql', async (request, reply) => {
    const { zipped, etag } = await (page ??= load());
    reply.headers({
      etag,
      vary: 'accept-encoding',
      'cache-control': 'no-cache',
      'content-security-policy': POLICY,
    });
    if (request.headers['if-none-match'] === etag) return reply.code(304).send();
    reply.type('text/html; charset=utf-8');
    const takesGzip = request.headers['accept-encoding']?.includes('gzip');
    return takesGzip ? reply.header('content-encoding', 'gzip').send(zipped) : promisify(gunzip)(zipped);
  });
}
