import type { GraphQLSchema } from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Core } from '../core/core.ts';
import type { Viewer } from '../model/account.ts';
import { TokenBucket } from '../model/token-bucket.ts';
import { Context } from '../resolvers/context.ts';
import { requestError } from './errors.ts';
import { type Operation, OperationLimits } from './operation-limits.ts';

/** Whose allowance an operation draws on. A client's confined key cannot use up its agency's. */
export function allowanceOf({ id, keyId, group }: Viewer): string {
  return group === null ? id : `key ${keyId}`;
}

/** What every operation passes, over HTTP or a websocket: sign-in, rate, then size. */
export class Gate {
  readonly #core: Core;
  readonly #perMinute: number;
  readonly #limits: OperationLimits;
  readonly #buckets = new LRUCache<string, TokenBucket>({ max: 100_000 });

  constructor(core: Core, schema: GraphQLSchema, perMinute: number) {
    this.#core = core;
    this.#perMinute = perMinute;
    this.#limits = new OperationLimits(schema);
  }

  async identify(authorization: string | undefined): Promise<Viewer | null> {
    const token = /^Bearer +(\S+) *$/i.exec(authorization ?? '')?.[1];
    return token === undefined ? null : this.#core.keys.authenticate(token);
  }

  /** `operation` is null for a request too malformed to measure, which the transport will refuse. */
  async admit(authorization: string | undefined, operation: Operation | null): Promise<Context> {
    const viewer = await this.identify(authorization);
    if (viewer === null) {
      const problem = authorization ? 'The token is unknown or revoked.' : 'Every operation needs a token.';
      const message = `${problem} Send the header "Authorization: Bearer <token>"; \`bluefrog keys create\` makes one.`;
      throw requestError('UNAUTHENTICATED', message, 401, { 'www-authenticate': 'Bearer' });
    }
    this.#countAgainst(viewer);
    if (operation) this.#limits.check(operation);
    return new Context(this.#core, viewer);
  }

  #countAgainst(viewer: Viewer): void {
    const bucket =
      this.#buckets.get(allowanceOf(viewer)) ?? new TokenBucket(this.#perMinute / 60, this.#perMinute);
    this.#buckets.set(allowanceOf(viewer), bucket);
    const seconds = Math.ceil(bucket.waitMs(performance.now()) / 1000);
    if (seconds > 0) {
      const message = `The limit is ${this.#perMinute} operations a minute. Try again in ${seconds} s.`;
      throw requestError('RATE_LIMITED', message, 429, { 'retry-after': String(seconds) });
    }
    bucket.take();
  }
}
