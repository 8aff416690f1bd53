import { extname } from 'node:path';
import type { FastifyInstance } from 'fastify';
import type { Core } from '../core/core.ts';
import { FILES_ROUTE } from '../core/files.ts';
import { Refusal } from '../model/errors.ts';
import { SignInRefusal } from '../model/sign-in.ts';
import { type Gate, httpOf } from './gate.ts';

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.json', 'application/json'],
  ['.jpg', 'image/jpeg'],
  ['.png', 'image/png'],
  ['.webp', 'image/webp'],
]);

const HEADERS = {
  // A report quotes the site that it is about. The sandbox gives it an origin of its own, and it can load nothing.
  'content-security-policy':
    "sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; form-action 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'private, max-age=3600',
};

interface Route {
  Params: { '*': string };
  Querystring: { expires?: unknown; signature?: unknown };
}

/** Serves stored files to a signed link, or to a token that may see them. */
export function serveDownloads(fastify: FastifyInstance, { files }: Core, gate: Gate): void {
  fastify.get<Route>(`${FILES_ROUTE}*`, async ({ params, query, headers }, reply) => {
    const refuse = (status: number, code: string, message: string): unknown =>
      reply.code(status).send({ errors: [{ message, extensions: { code } }] });
    const name = params['*'];
    try {
      const viewer = query.signature === undefined ? await gate.identify(headers.authorization) : null;
      const bytes = await (viewer
        ? files.readAs(viewer, name)
        : files.readByLink(name, String(query.expires), String(query.signature)));
      return await reply
        .headers(HEADERS)
        .type(TYPES.get(extname(name)) ?? 'application/octet-stream')
        .send(bytes);
    } catch (error) {
      if (error instanceof SignInRefusal) return refuse(httpOf(error).status, error.code, error.message);
      if (!(error instanceof Refusal)) throw error;
      return refuse(error.code === 'NOT_FOUND' ? 404 : 403, error.code, error.message);
    }
  });
}
