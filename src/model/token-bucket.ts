/** Allows `perSecond` on average and `burst` at once. Times are monotonic milliseconds. */
export class TokenBucket {
  readonly #perMs: number;
  readonly #burst: number;
  #tokens: number;
  #countedAt: number | null = null;

  constructor(perSecond: number, burst: number) {
    this.#perMs = perSecond / 1000;
    this.#burst = burst;
    this.#tokens = burst;
  }

  /** How long until a token is free. */
  waitMs(now: number): number {
    this.#tokens = Math.min(this.#burst, this.#tokens + (now - (this.#countedAt ?? now)) * this.#perMs);
    this.#countedAt = now;
    return Math.max(0, (1 - this.#tokens) / this.#perMs);
  }

  /** Takes a token, on credit if need be, so that waiters are served in turn. */
  take(): void {
    this.#tokens -= 1;
  }
}
