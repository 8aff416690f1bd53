import type { FastifyInstance } from 'fastify';
import type { Core } from '../core/core.ts';
import { Refusal, type UserErrorCode } from '../model/errors.ts';

const STATUSES: Partial<Record<UserErrorCode, number>> = { INVALID: 400, NOT_CONFIGURED: 404 };

/** Stripe sends an event again until it is answered with 200, which it is only once it has taken effect. */
export async function serveStripeWebhook(fastify: FastifyInstance, { subscriptions }: Core): Promise<void> {
  await fastify.register(async (scope) => {
    // The signature is over the bytes as they were sent.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
    scope.post<{ Body?: Buffer }>('/webhooks/stripe', async ({ body, headers }, reply) => {
      try {
        await subscriptions.receive(body ?? Buffer.alloc(0), String(headers['stripe-signature'] ?? ''));
        return { received: true };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const { code, message } = error;
        return reply.code(STATUSES[code] ?? 503).send({ errors: [{ message, extensions: { code } }] });
      }
    });
  });
}
