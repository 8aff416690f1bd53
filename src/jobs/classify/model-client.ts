import { chatRequest, type Digest, readChatReply } from '../../analysis/classify/model-chat.ts';
import { retryAfterMs } from '../../datasources/net/pacer.ts';
import type { ServiceReply } from '../../datasources/net/service-client.ts';
import type { Verdict } from '../../model/classification.ts';
import { Postponement, ScanFailure } from '../../model/outcome.ts';
import type { Visit } from '../scanner.ts';
import type { Services } from '../services.ts';
import { Turns } from './turns.ts';

const MAX_REPLY_BYTES = 256 * 1024;
const MIN_POSTPONEMENT_MS = 15_000;
const MAX_POSTPONEMENT_MS = 6 * 3_600_000;

/** Asks an OpenAI-compatible endpoint, a few pages at a time. */
export class ModelClient {
  readonly #url: URL;
  readonly #turns: Turns;
  #quietUntil = 0;
  /** When the last of the scans that were put off is to come back. */
  #bookedUntil = 0;
  #lastCallMs = 5000;

  constructor(base: URL, concurrency: number) {
    this.#url = new URL(base);
    this.#url.pathname = `${base.pathname.replace(/(?:\/chat\/completions)?\/?$/, '')}/chat/completions`;
    this.#turns = new Turns(concurrency);
  }

  async classify(visit: Visit, digest: Digest): Promise<Verdict> {
    if (!this.#turns.isFree && !visit.isRequested()) throw this.#postponement(visit);
    const reply = await this.#turns.take(visit.signal, () => this.#call(visit, digest));
    const { status } = reply;
    const { host } = this.#url;
    // The body of an error is not repeated: every member reads checks, and it may quote the key.
    if (status === 401 || status === 403)
      throw new ScanFailure('service-refused', `${host} answered ${status}. Check BLUEFROG_CLASSIFY_KEY.`);
    if (status !== 200) {
      const hint = status === 404 ? ' Check BLUEFROG_CLASSIFY_URL and BLUEFROG_CLASSIFY_MODEL.' : '';
      throw new ScanFailure('service-error', `${host} answered ${status}.${hint}`);
    }
    const verdict = readChatReply(new TextDecoder().decode(reply.body));
    if (verdict) return verdict;
    throw new ScanFailure('service-nonsense', `${host} gave no type and category from the taxonomy.`);
  }

  /** Spaced at the model's pace, since each return fetches the home page again. */
  #postponement({ clock, settings }: Visit): Postponement {
    const now = clock.now();
    const next = this.#bookedUntil + this.#lastCallMs / settings.classify.concurrency;
    const isFull = next - now > MAX_POSTPONEMENT_MS;
    if (!isFull) this.#bookedUntil = Math.max(next, now + MIN_POSTPONEMENT_MS, this.#quietUntil);
    const waitMs = (this.#bookedUntil - now) * (isFull ? 1 + Math.random() : 1);
    return new Postponement('The model has no turn free.', waitMs);
  }

  async #call(visit: Visit, digest: Digest): Promise<ServiceReply> {
    const { clock, signal, serviceClient } = visit;
    const { model, key, timeoutSeconds } = visit.settings.classify;
    const started = clock.now();
    if (started < this.#quietUntil) throw this.#postponement(visit);
    const reply = await serviceClient.fetch(this.#url, {
      signal,
      timeoutSeconds,
      maxBytes: MAX_REPLY_BYTES,
      isTrusted: true,
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: chatRequest(model, digest),
    });
    if (reply.status === 200) this.#lastCallMs = clock.now() - started;
    if (reply.status !== 429) return reply;
    const waitMs = retryAfterMs(reply.headers['retry-after']);
    this.#quietUntil = clock.now() + waitMs;
    throw new ScanFailure('rate-limited', `${this.#url.host} asked us to slow down.`, waitMs);
  }
}

/** For `visit.once`. Null when the operator has named no endpoint. */
export function modelClient({ settings: { classify } }: Services): ModelClient | null {
  return classify.url && new ModelClient(classify.url, classify.concurrency);
}
