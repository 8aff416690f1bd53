import { hasEndlessPath, isSafeToFollow, looksLikeFile, shapeOf } from './urls.ts';

const MAX_URLS = 50_000;
/** After this many of one shape, the others wait for the rest of the site. */
const EARLY_OF_A_SHAPE = 10;
/** How far one page of a shape may lead to the next, as a calendar's months do. */
const MAX_CHAIN = 25;

/** The URLs that a crawl has yet to ask for, in an order that keeps a trap from eating its budget. */
export class Frontier {
  hasMetTrap = false;
  readonly #early: string[] = [];
  readonly #late: string[] = [];
  /** For each URL, how many pages of its own shape led to it. */
  readonly #chains = new Map<string, number>();
  readonly #shapes = new Map<string, number>();
  readonly #done = new Set<string>();

  add(url: string, from?: string): void {
    if (this.#chains.has(url) || this.#chains.size >= MAX_URLS || !isSafeToFollow(url)) return;
    const shape = shapeOf(url);
    const chain = from !== undefined && shapeOf(from) === shape ? (this.#chains.get(from) ?? 0) + 1 : 0;
    if (chain >= MAX_CHAIN || (from !== undefined && hasEndlessPath(url))) {
      this.hasMetTrap = true;
      return;
    }
    this.#chains.set(url, chain);
    const count = (this.#shapes.get(shape) ?? 0) + 1;
    this.#shapes.set(shape, count);
    (count > EARLY_OF_A_SHAPE || looksLikeFile(url) ? this.#late : this.#early).push(url);
  }

  /** For a URL that a redirect has led to. */
  markDone(url: string): void {
    this.#done.add(url);
  }

  take(): string | undefined {
    for (let url; (url = this.#early.shift() ?? this.#late.shift());) if (!this.#done.has(url)) return url;
    return undefined;
  }
}
