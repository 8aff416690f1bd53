import { unwrapResolverError } from '@apollo/server/errors';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { Refusal } from '../model/errors.ts';
import type { Log } from '../model/log.ts';

/** A refusal of a whole request, with the status and headers that it has over HTTP. */
export function requestError(
  code: string,
  message: string,
  status: number,
  headers: Record<string, string> = {},
): GraphQLError {
  const http = { status, headers: new Map(Object.entries(headers)) };
  return new GraphQLError(message, { extensions: { code, http } });
}

/** Gives refusals their code, and hides our own faults from the client, logging them instead. */
export function formatError(
  log: Log,
  formatted: GraphQLFormattedError,
  error: unknown,
): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  if (cause instanceof Refusal) {
    const code = cause.code === 'INVALID' ? 'BAD_USER_INPUT' : cause.code;
    return { ...formatted, extensions: { code, ...(cause.field && { field: cause.field }) } };
  }
  const code = formatted.extensions?.code;
  if (code !== undefined && code !== 'INTERNAL_SERVER_ERROR') return { ...formatted, extensions: { code } };
  log.error({ err: cause, path: formatted.path }, 'an operation failed');
  const message = 'The server could not answer this. Its log has the details.';
  return { ...formatted, message, extensions: { code: 'INTERNAL_SERVER_ERROR' } };
}
