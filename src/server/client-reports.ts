import type { FastifyInstance } from 'fastify';
import type { Core } from '../core/core.ts';
import { REPORTS_ROUTE } from '../core/portfolio/reports.ts';
import { Refusal } from '../model/errors.ts';

interface Route {
  Params: { '*': string };
  Querystring: { expires?: unknown; signature?: unknown };
}

/** Serves a client report as CSV to a signed link. */
export function serveClientReports(fastify: FastifyInstance, { reports }: Core): void {
  fastify.get<Route>(`${REPORTS_ROUTE}*`, async ({ params, query }, reply) => {
    try {
      const { name, text } = await reports.csvByLink(
        params['*'],
        String(query.expires),
        String(query.signature),
      );
      return await reply
        .headers({
          'content-type': 'text/csv; charset=utf-8',
          'content-disposition': `attachment; filename="${name}"`,
          'x-content-type-options': 'nosniff',
          'cache-control': 'no-store',
        })
        .send(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message } = error;
      return reply
        .code(code === 'NOT_FOUND' ? 404 : 403)
        .send({ errors: [{ message, extensions: { code } }] });
    }
  });
}
