import type { JSONWebKeySet } from 'jose';
import { fetchKeys, type KeySource } from '../../datasources/jwks.ts';
import type { ServiceClient } from '../../datasources/net/service-client.ts';
import { type Clock, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import { messageOf } from '../../model/errors.ts';
import type { Log } from '../../model/log.ts';
import { SignInRefusal } from '../../model/sign-in.ts';

const FRESH_MS = { least: MINUTE_MS, usual: 10 * MINUTE_MS, most: 6 * HOUR_MS };
const BETWEEN_FETCHES_MS = 10 * SECOND_MS;
/** How long the last keys serve while the issuer is down. */
const USABLE_MS = DAY_MS;

export interface IssuerParts {
  serviceClient: ServiceClient;
  clock: Clock;
  log: Log;
}

/** One issuer's keys, cached. The same object is given until they change. */
export class IssuerKeys {
  readonly #parts: IssuerParts;
  readonly #source: KeySource;
  #held: { jwks: JSONWebKeySet; freshUntil: number; usableUntil: number } | null = null;
  #fetching: Promise<void> | null = null;
  #triedAt = -Infinity;
  #failure: string | null = null;

  constructor(parts: IssuerParts, source: KeySource) {
    this.#parts = parts;
    this.#source = source;
  }

  async current(): Promise<JSONWebKeySet> {
    const now = this.#parts.clock.now();
    if (this.#held && now < this.#held.freshUntil) return this.#held.jwks;
    const refreshed = this.#refresh();
    // Nobody waits for an issuer that is known to be down while its last keys still serve.
    if (this.#failure === null || this.#usable(now) === null) await refreshed;
    return this.#usable(now) ?? this.#unavailable();
  }

  /** For a token that the keys in hand do not verify: the issuer may have new ones. */
  async latest(): Promise<JSONWebKeySet> {
    await this.#refresh();
    return this.#failure === null && this.#held ? this.#held.jwks : this.#unavailable();
  }

  #usable(now: number): JSONWebKeySet | null {
    return this.#held && now < this.#held.usableUntil ? this.#held.jwks : null;
  }

  #unavailable(): never {
    const message = "The token could not be checked, since the issuer's keys cannot be fetched. Try again.";
    throw new SignInRefusal('ISSUER_UNAVAILABLE', message);
  }

  #refresh(): Promise<void> {
    const isTooSoon = Math.abs(this.#parts.clock.now() - this.#triedAt) < BETWEEN_FETCHES_MS;
    if (!isTooSoon) this.#fetching ??= this.#fetch().finally(() => (this.#fetching = null));
    return this.#fetching ?? Promise.resolve();
  }

  async #fetch(): Promise<void> {
    const { serviceClient, clock, log } = this.#parts;
    try {
      const { jwks, maxAgeSeconds } = await fetchKeys(serviceClient, this.#source);
      const asked = maxAgeSeconds === null ? FRESH_MS.usual : maxAgeSeconds * SECOND_MS;
      const held = this.#held?.jwks;
      this.#held = {
        jwks: held && JSON.stringify(held) === JSON.stringify(jwks) ? held : jwks,
        freshUntil: clock.now() + Math.min(Math.max(asked, FRESH_MS.least), FRESH_MS.most),
        usableUntil: clock.now() + USABLE_MS,
      };
      this.#failure = null;
    } catch (error) {
      this.#failure = messageOf(error);
      log.warn({ issuer: this.#source.issuer, cause: this.#failure }, "could not fetch an issuer's keys");
    }
    this.#triedAt = clock.now();
  }
}
