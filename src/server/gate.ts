import type { GraphQLSchema } from 'graphql';
import { LRUCache } from 'lru-cache';
import { TOKEN_ADVICE } from '../core/api-keys.ts';
import type { Core } from '../core/core.ts';
import type { Viewer } from '../model/account.ts';
import { SignInRefusal } from '../model/sign-in.ts';
import { TokenBucket } from '../model/token-bucket.ts';
import { Context } from '../resolvers/context.ts';
import { requestError } from './errors.ts';
import { type Operation, OperationLimits } from './operation-limits.ts';

/** Whose allowance an operation draws on. A client's confined key cannot use up its agency's. */
export function allowanceOf({ id, keyId, group }: Viewer): string {
  return group === null ? id : `key ${keyId}`;
}

export function httpOf({ code, isPassing }: SignInRefusal): {
  status: number;
  headers: Record<string, string>;
} {
  if (isPassing) return { status: 503, headers: { 'retry-after': '10' } };
  const challenge = code === 'UNAUTHENTICATED' ? 'Bearer' : 'Bearer error="invalid_token"';
  return { status: 401, headers: { 'www-authenticate': challenge } };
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

  /** Throws a SignInRefusal. */
  async identify(authorization: string | undefined): Promise<Viewer> {
    const token = /^Bearer +(\S+) *$/i.exec(authorization ?? '')?.[1];
    if (token !== undefined) return this.#core.signIn.authenticate(token);
    throw new SignInRefusal('UNAUTHENTICATED', `Every operation needs a token. ${TOKEN_ADVICE}`);
  }

  /** `operation` is null for a request too malformed to measure, which the transport will refuse. */
  async admit(authorization: string | undefined, operation: Operation | null): Promise<Context> {
    let viewer: Viewer;
    try {
      viewer = await this.identify(authorization);
    } catch (error) {
      if (!(error instanceof SignInRefusal)) throw error;
      const { status, headers } = httpOf(error);
      throw requestError(error.code, error.message, status, headers);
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
