import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { FastifyInstance } from 'fastify';
import type { Core } from '../core/core.ts';
import { EXPORTS_ROUTE } from '../core/export/export-links.ts';
import { BYTE_ORDER_MARK, incompleteLine } from '../core/export/formats.ts';
import { SECOND_MS } from '../model/clock.ts';
import { Refusal, type UserErrorCode } from '../model/errors.ts';
import { EXPORT_LIMITS } from '../model/export.ts';
import type { Log } from '../model/log.ts';

const TYPES = { CSV: 'text/csv; charset=utf-8', JSONL: 'application/x-ndjson; charset=utf-8' };
const STATUSES: Partial<Record<UserErrorCode, number>> = {
  INVALID: 400,
  NOT_FOUND: 404,
  LIMIT_EXCEEDED: 429,
};
const HEADERS = {
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
  'x-accel-buffering': 'no',
};

interface Route {
  Params: { '*': string };
  Querystring: { expires?: unknown; signature?: unknown };
}

async function send(response: ServerResponse, piece: string, signal: AbortSignal): Promise<void> {
  if (response.write(piece)) return;
  // A reader that has stopped would otherwise keep its place among the exports for good.
  const stalled = setTimeout(() => response.destroy(), EXPORT_LIMITS.stalledSeconds * SECOND_MS);
  await once(response, 'drain', { signal }).finally(() => clearTimeout(stalled));
}

/** Without its last chunk the download fails. The line is for a client or proxy that does not notice. */
function breakOff(response: ServerResponse, reason: string): void {
  response.write(incompleteLine(reason), () => response.destroy());
  setTimeout(() => response.destroy(), EXPORT_LIMITS.stalledSeconds * SECOND_MS).unref();
}

/** Streams exports to signed links, as fast as each client reads. */
export function serveExports(fastify: FastifyInstance, { exports, exportLinks }: Core, log: Log): void {
  // A HEAD, as link previews send, would use up the plan's rows for nothing.
  fastify.get<Route>(`${EXPORTS_ROUTE}*`, { exposeHeadRoute: false }, async ({ params, query }, reply) => {
    const response = reply.raw;
    const left = new AbortController();
    response.once('close', () => left.abort());
    try {
      const { viewer, request } = await exportLinks.open(
        params['*'],
        String(query.expires),
        String(query.signature),
      );
      for await (const piece of exports.stream(viewer, request, left.signal)) {
        const isFirst = !response.headersSent;
        if (isFirst) {
          reply.hijack();
          const disposition = `attachment; filename="${params['*'].split('/').at(-1)}"`;
          response.writeHead(200, {
            ...HEADERS,
            'content-type': TYPES[request.format],
            'content-disposition': disposition,
          });
          response.flushHeaders();
        }
        await send(
          response,
          isFirst && request.format === 'CSV' ? BYTE_ORDER_MARK + piece : piece,
          left.signal,
        );
      }
      response.end();
    } catch (err) {
      if (left.signal.aborted) return reply.hijack();
      if (response.headersSent) {
        if (!(err instanceof Refusal)) log.error({ err }, 'an export failed');
        breakOff(
          response,
          err instanceof Refusal ? err.message : 'The server failed. Its log has the details.',
        );
      } else if (err instanceof Refusal) {
        await reply
          .code(STATUSES[err.code] ?? 403)
          .send({ errors: [{ message: err.message, extensions: { code: err.code } }] });
      } else throw err;
    }
    return reply;
  });
}
