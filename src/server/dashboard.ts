import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { codeOf } from '../model/errors.ts';

const FOLDER = fileURLToPath(
  new URL(extname(import.meta.url) === '.ts' ? '../../dist/dashboard' : '../../dashboard', import.meta.url),
);
/** As in dashboard/src/shell/app.tsx. */
const SCREENS = ['/', '/domains/*', '/explore', '/alerts', '/account'];
const ASSET_NAME = /^[\w-]+\.(js|css|svg)$/;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // No string can become markup or script, whatever a scanned site puts in it.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const HEADERS = {
  'content-security-policy': POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  vary: 'accept-encoding',
};

interface Built {
  type: string;
  plain: Buffer;
  zipped: Buffer;
  etag: string;
}

async function load(name: string): Promise<Built | null> {
  try {
    const plain = await readFile(join(FOLDER, name));
    const etag = `W/"${createHash('sha256').update(plain).digest('base64url')}"`;
    return { type: TYPES[extname(name)] ?? '', plain, zipped: await promisify(gzip)(plain), etag };
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENAMETOOLONG') return null;
    throw error;
  }
}

function send({ headers }: FastifyRequest, reply: FastifyReply, file: Built, caching: string): FastifyReply {
  reply.headers({ ...HEADERS, etag: file.etag, 'cache-control': caching });
  if (headers['if-none-match'] === file.etag) return reply.code(304).send();
  reply.type(file.type);
  const takesGzip = headers['accept-encoding']?.includes('gzip');
  return takesGzip ? reply.header('content-encoding', 'gzip').send(file.zipped) : reply.send(file.plain);
}

export function serveDashboard(fastify: FastifyInstance): void {
  for (const path of SCREENS) {
    fastify.get(path, async (request, reply) => {
      // Read each time: it is small, and names the assets of the latest build.
      const page = await load('index.html');
      if (page) return send(request, reply, page, 'no-cache');
      return reply.code(503).send('The dashboard is not built. Run `npm run build`.');
    });
  }

  // An asset's name holds a hash of its content, so neither we nor the browser need read it twice.
  const assets = new Map<string, Built>();
  fastify.get<{ Params: { name: string } }>('/assets/:name', async (request, reply) => {
    const { name } = request.params;
    const asset = assets.get(name) ?? (ASSET_NAME.test(name) ? await load(join('assets', name)) : null);
    if (asset === null) return reply.callNotFound();
    assets.set(name, asset);
    return send(request, reply, asset, 'public, max-age=31536000, immutable');
  });
}
