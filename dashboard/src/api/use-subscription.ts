import { type Client, createClient } from 'graphql-ws/client';
import { useEffect, useEffectEvent } from 'react';
import { type Operation, refreshAll } from './client.ts';
import { session } from './session.ts';

const LONGEST_RETRY_MS = 15_000;

let client: Client | undefined;

session.subscribe(() => {
  void client?.dispose();
  client = undefined;
});

function connect(): Client {
  return createClient({
    url: `${location.origin.replace(/^http/, 'ws')}/graphql`,
    connectionParams: { authorization: `Bearer ${session.get().token}` },
    lazyCloseTimeout: 10_000,
    keepAlive: 30_000,
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: (tries) =>
      new Promise((done) => setTimeout(done, Math.min(1000 * 2 ** tries, LONGEST_RETRY_MS))),
    on: {
      // A query finds out why: a refused key and a lost connection each have their message there.
      closed: (event) => void ((event as CloseEvent).code === 1000 || refreshAll()),
      connected: (_socket, _payload, wasRetry) => void (wasRetry && refreshAll()),
    },
  });
}

/** Null variables mean no subscription. Where websockets fail, the screens' own timers still refresh them. */
export function useSubscription<Data, Variables extends Record<string, unknown>>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables> | null,
  onData: (data: Data) => void,
): void {
  const deliver = useEffectEvent(onData);
  const key = JSON.stringify(variables);
  useEffect(() => {
    if (variables === null) return;
    return (client ??= connect()).subscribe<Data>(
      { query: operation.toString(), variables },
      { next: ({ data }) => data && deliver(data), error: () => {}, complete: () => {} },
    );
  }, [key]);
}
