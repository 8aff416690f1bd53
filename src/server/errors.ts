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

// One failed read fails every field in its batch, with the same error.
let lastLogged: unknown;

/** Gives refusals their code, and hides our own faults from the client, logging them instead. */
export function formatError(
  log: Log,
  formatted: GraphQLFormattedError,
  error: unknown,
): GraphQLFormattedError {
  const cause = (error as GraphQLError).originalError ?? error;
  if (cause instanceof Refusal) {
    const code = cause.code === 'INVALID' ? 'BAD_USER_INPUT' : cause.code;
    return { ...formatted, extensions: { code, ...(cause.field && { field: cause.field }) } };
  }
  // Our own code throws no GraphQLError in a field, so one there is graphql-js refusing an argument.
  const isBadArgument = cause instanceof GraphQLError && /^Argument "/.test(cause.message);
  const code = isBadArgument ? 'BAD_USER_INPUT' : formatted.extensions?.code;
  if (code !== undefined && code !== 'INTERNAL_SERVER_ERROR') return { ...formatted, extensions: { code } };
  if (cause !== lastLogged)
    log.error({ err: (lastLogged = cause), path: formatted.path }, 'an operation failed');
  const message = 'The server could not answer this. Its log has the details.';
  return { ...formatted, message, extensions: { code: 'INTERNAL_SERVER_ERROR' } };
}
