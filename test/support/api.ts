import { randomUUID } from 'node:crypto';
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { type DocumentNode, print } from 'graphql';
import { createClient } from 'graphql-ws';
import { beforeAll, expect, onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { CreateKeyDocument, CreateUserDocument, FollowScanDocument } from '../generated/operations.ts';
import type { StoreKind } from './stores.ts';
import { NO_BROWSER, useWorld, type World } from './world.ts';

export const ADMIN_TOKEN = 'admin-token-of-the-tests';

const textOf = (operation: string | DocumentNode) =>
  typeof operation === 'string' ? operation : print(operation);

/** One token's client, over real HTTP and websockets. */
export class Api {
  readonly url: string;
  /** Null is an anonymous caller. */
  readonly token: string | null;

  constructor(url: string, token: string | null = ADMIN_TOKEN) {
    this.url = url;
    this.token = token;
  }

  get #credentials() {
    return this.token === null ? {} : { authorization: `Bearer ${this.token}` };
  }

  async post(operation: string | DocumentNode, variables?: object, more: object = {}) {
    const response = await fetch(`${this.url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...this.#credentials },
      body: JSON.stringify({ query: textOf(operation), variables, ...more }),
    });
    return { status: response.status, headers: response.headers, ...(await response.json()) };
  }

  /** The data of an operation that must have no errors. */
  async run<Data, Variables extends object>(
    document: TypedDocumentNode<Data, Variables>,
    variables?: Variables,
  ) {
    const { data, errors } = await this.post(document, variables);
    expect(errors).toBeUndefined();
    return data as Data;
  }

  socket() {
    const client = createClient({
      url: `${this.url.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: this.#credentials,
      retryAttempts: 0,
    });
    onTestFinished(() => client.terminate());
    return client;
  }

  subscribe(operation: string | DocumentNode, variables?: Record<string, unknown>, operationName?: string) {
    return this.socket().iterate({ query: textOf(operation), variables, operationName });
  }

  /** Every state of a scan that its subscription sends. */
  async follow(id: string) {
    return Array.fromAsync(this.subscribe(FollowScanDocument, { id }), ({ data }) => data!.scanUpdated);
  }

  async withKey(input: { userId?: string; readOnly?: boolean; group?: string } = {}) {
    const { apiKeyCreate } = await this.run(CreateKeyDocument, { input: { name: 'Test', ...input } });
    return Object.assign(new Api(this.url, apiKeyCreate.token!), { keyId: apiKeyCreate.apiKey!.id });
  }

  async newMember() {
    const { userCreate } = await this.run(CreateUserDocument, {
      input: { email: `${randomUUID()}@agency.test` },
    });
    return Object.assign(await this.withKey({ userId: userCreate.user!.id }), {
      userId: userCreate.user!.id,
    });
  }
}

/** A world whose API listens. Its runner is not started, so scans wait until a test lets them run. */
export function useApi(settings: Record<string, string> = {}, kind: StoreKind = 'sqlite') {
  const world = useWorld({ BLUEFROG_ADMIN_TOKEN: ADMIN_TOKEN, ...NO_BROWSER, ...settings }, kind) as World & {
    admin: Api;
  };
  beforeAll(async () => {
    world.admin = new Api(await world.app.listen());
  });
  return world;
}
