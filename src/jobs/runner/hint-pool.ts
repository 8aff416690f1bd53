import { type Hint, PRIORITIES, type Priority } from '../../model/work.ts';

/** Of ten turns, six go to requests, three to tracked domains and one to the rest. Idle turns pass on. */
// prettier-ignore
const TURNS: Priority[] = [
  'requested', 'requested', 'tracked', 'requested', 'requested',
  'tracked', 'requested', 'requested', 'tracked', 'untracked',
];

/** Hints held for each priority. The rest wait in the due index. */
const CAPACITY = 20_000;
// Beyond the capacity, a user with little waiting still gets in, so that nobody queues behind a flood.
const RESERVED_PER_SPONSOR = 100;

/** One priority's hints: first come, first served for each sponsor, and sponsors in turn. */
class Line {
  readonly #bySponsor = new Map<string | null, Map<string, Hint>>();
  size = 0;

  sizeFor(sponsor: string | null): number {
    return this.#bySponsor.get(sponsor)?.size ?? 0;
  }

  add(hint: Hint): void {
    const hints = this.#bySponsor.get(hint.sponsor) ?? new Map<string, Hint>();
    if (hints.has(hint.domain)) return;
    this.#bySponsor.set(hint.sponsor, hints.set(hint.domain, hint));
    this.size++;
  }

  remove({ sponsor, domain }: Hint): void {
    const hints = this.#bySponsor.get(sponsor);
    if (hints?.delete(domain)) this.size--;
    if (hints?.size === 0) this.#bySponsor.delete(sponsor);
  }

  take(): Hint | undefined {
    for (const [sponsor, hints] of this.#bySponsor) {
      const [hint] = hints.values();
      if (hint) hints.delete(hint.domain);
      this.#bySponsor.delete(sponsor);
      if (hints.size > 0) this.#bySponsor.set(sponsor, hints);
      this.size--;
      return hint;
    }
    return undefined;
  }

  *[Symbol.iterator](): Generator<Hint> {
    for (const hints of this.#bySponsor.values()) yield* hints.values();
  }
}

/** The due hints of one lane, handed out by weighted shares. */
export class HintPool {
  readonly #lines: Record<Priority, Line> = {
    requested: new Line(),
    tracked: new Line(),
    untracked: new Line(),
  };
  #turn = 0;

  room(priority: Priority): number {
    return CAPACITY - this.#lines[priority].size;
  }

  add(hint: Hint): void {
    this.#lines[hint.priority].add(hint);
  }

  /** Adds a hint that is also in the due index, and so can be left to it when the pool is full. */
  offer(hint: Hint): void {
    const line = this.#lines[hint.priority];
    if (line.size < CAPACITY || line.sizeFor(hint.sponsor) < RESERVED_PER_SPONSOR) line.add(hint);
  }

  /** Gives up the place that an earlier hint for the same work holds. */
  remove(hint: Hint): void {
    this.#lines[hint.priority].remove(hint);
  }

  take(): Hint | undefined {
    const priority = [TURNS[this.#turn], ...PRIORITIES].find((next) => next && this.#lines[next].size > 0);
    if (priority === undefined) return undefined;
    this.#turn = (this.#turn + 1) % TURNS.length;
    return this.#lines[priority].take();
  }

  waiting(priority: Priority): Iterable<Hint> {
    return this.#lines[priority];
  }
}
