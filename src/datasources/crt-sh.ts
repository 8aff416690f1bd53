import { setTimeout as sleep } from 'node:timers/promises';
import { untilAborted } from '../model/abort.ts';
import type { Clock } from '../model/clock.ts';
import { ScanFailure } from '../model/outcome.ts';
import { TokenBucket } from '../model/token-bucket.ts';
import { retryAfterMs } from './net/pacer.ts';
import type { ServiceClient } from './net/service-client.ts';

const MAX_WAIT_MS = 30_000;
const TIMEOUT_SECONDS = 45;
const MAX_BYTES = 16 * 2 ** 20;

/** Searches crt.sh, a free service that is often overloaded, at one pace for the whole process. */
export class CrtSh {
  readonly #client: ServiceClient;
  readonly #clock: Clock;
  readonly #bucket: TokenBucket;
  #heldUntil = 0;

  constructor(client: ServiceClient, clock: Clock, perMinute: number) {
    this.#client = client;
    this.#clock = clock;
    this.#bucket = new TokenBucket(perMinute / 60, Math.ceil(perMinute / 60));
  }

  /** The JSON of the unexpired certificates beneath a name. Throws a ScanFailure. */
  async search(service: URL, domain: string, signal: AbortSignal): Promise<Uint8Array> {
    await this.#waitTurn(service.host, signal);
    const url = new URL(service);
    const query = { q: `%.${domain}`, output: 'json', exclude: 'expired', deduplicate: 'Y' };
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    const { status, headers, body } = await this.#client.fetch(url, {
      signal,
      timeoutSeconds: TIMEOUT_SECONDS,
      maxBytes: MAX_BYTES,
      isTrusted: true,
      headers: { accept: 'application/json' },
    });
    if (status === 200) return body;
    const answered = `${service.host} answers with HTTP ${status}.`;
    if (status === 429 || headers['retry-after']) {
      this.#heldUntil = this.#clock.now() + retryAfterMs(headers['retry-after']);
      throw new ScanFailure('rate-limited', answered);
    }
    throw new ScanFailure(status === 401 || status === 403 ? 'service-refused' : 'service-error', answered);
  }

  async #waitTurn(host: string, signal: AbortSignal): Promise<void> {
    this.#refuseIfHeld(host);
    const waitMs = this.#bucket.waitMs(performance.now());
    if (waitMs > MAX_WAIT_MS)
      throw new ScanFailure('rate-limited', `Too many searches are waiting their turn at ${host}.`);
    this.#bucket.take();
    if (waitMs > 0) await untilAborted(sleep(waitMs, null, { ref: false }), signal);
    this.#refuseIfHeld(host);
  }

  #refuseIfHeld(host: string): void {
    if (this.#clock.now() < this.#heldUntil)
      throw new ScanFailure('rate-limited', `${host} asked us to stay away for a while.`);
  }
}
