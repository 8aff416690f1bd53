import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { updateRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { secrets } from '../datasources/tables/secrets.ts';
import { type Clock, HOUR_MS } from '../model/clock.ts';
import { Refusal } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';

interface Parts {
  store: Store;
  clock: Clock;
  settings: Settings;
}

export interface SignedLink {
  url: string;
  path: string;
  expiresAt: Date;
}

/** URLs of this server that work without a token, for a while. */
export class Links {
  readonly #parts: Parts;
  #secret: string | undefined;
  /** Where this process listens, once it does. */
  listeningAt = '';

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The server's address as its users know it, without a final slash. */
  get base(): string {
    return this.#parts.settings.publicUrl?.href.replace(/\/$/, '') ?? this.listeningAt;
  }

  /** Links expire on the hour, so that one stays the same for long enough to be cached. */
  async sign(route: string): Promise<SignedLink> {
    const expiresAt = new Date((Math.ceil(this.#parts.clock.now() / HOUR_MS) + 1) * HOUR_MS);
    const expires = String(expiresAt.getTime() / 1000);
    const path = `${route}?expires=${expires}&signature=${await this.#signature(route, expires)}`;
    return { url: this.base + path, path, expiresAt };
  }

  /** Throws a Refusal unless we signed this route and time, and the time has not passed. */
  async check(route: string, expires: string, signature: string): Promise<void> {
    const [given, wanted] = [Buffer.from(signature), Buffer.from(await this.#signature(route, expires))];
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted))
      throw new Refusal('FORBIDDEN', 'This link is damaged, or was not made here.');
    if (Number(expires) * 1000 <= this.#parts.clock.now())
      throw new Refusal('FORBIDDEN', 'This link has expired. Ask the API for a new one.');
  }

  async #signature(route: string, expires: string): Promise<string> {
    this.#secret ??= await this.#loadSecret();
    return createHmac('sha256', this.#secret)
      .update(JSON.stringify([route, expires]))
      .digest('base64url');
  }

  async #loadSecret(): Promise<string> {
    const row = await updateRow(this.#parts.store, secrets, { name: 'links' }, (current) =>
      current ? null : { secret: randomBytes(32).toString('base64url') },
    );
    if (!row?.secret) throw new Error('The store holds no signing secret');
    return row.secret;
  }
}
