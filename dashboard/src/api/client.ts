import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { refuseToken, session } from './session.ts';
import { Store } from './store.ts';

export type Operation<Data, Variables> = DocumentTypeDecoration<Data, Variables> & { toString(): string };

export interface Problem {
  code: string;
  message: string;
}

export const LOST = 'CONNECTION_LOST';
const TIMEOUT_MS = 60_000;

export const isConnectionLost = new Store(false);
/** Raised whenever what is on screen may be out of date. */
export const revision = new Store(0);

export function refreshAll(): void {
  revision.set(revision.get() + 1);
}

export class ApiError extends Error {
  readonly code: string;

  constructor({ code, message }: Problem) {
    super(message);
    this.code = code;
  }
}

export function problemOf(error: unknown): Problem {
  return error instanceof ApiError ? error : { code: 'UNEXPECTED', message: String(error) };
}

interface Answer<Data> {
  data: Data;
  errors?: { message: string; extensions?: { code?: string } }[];
}

async function post<Data>(body: string, token: string | null): Promise<[number, Answer<Data>]> {
  try {
    const reply = await fetch('/graphql', {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // A proxy's error page is no JSON, and counts as no answer.
    return [reply.status, (await reply.json()) as Answer<Data>];
  } catch {
    isConnectionLost.set(true);
    throw new ApiError({ code: LOST, message: 'The server did not answer. Try again once it is back.' });
  }
}

export async function request<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  const { token } = session.get();
  const body = JSON.stringify({ query: operation.toString(), variables });
  const [status, { data, errors }] = await post<Data>(body, token);
  if (isConnectionLost.get()) {
    isConnectionLost.set(false);
    refreshAll();
  }
  if (data && !errors) return data;
  const message = errors?.[0]?.message ?? `The server answered with HTTP ${status}.`;
  const code = errors?.[0]?.extensions?.code ?? 'UNEXPECTED';
  if (status === 401) refuseToken(token, code, message);
  throw new ApiError({ code, message });
}
