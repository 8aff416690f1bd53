import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { updateRow } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { userTurns } from '../../datasources/tables/plans.ts';
import { type Clock, MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import { Refusal } from '../../model/errors.ts';
import { KeyedMutex } from '../../model/keyed-mutex.ts';
import type { Log } from '../../model/log.ts';
import type { Plan } from '../../model/plan.ts';
import type { Settings } from '../../model/settings.ts';

const MAX_PAUSE_MS = 250;

interface Parts {
  store: Store;
  clock: Clock;
  log: Log;
  settings: Settings;
  plans: readonly Plan[];
}

/**
 * One change at a time to a user's tracking or plan. With plans that holds across processes, by a lease,
 * so a limit is checked against the rows themselves and there is no counter to drift.
 */
export class Turns {
  readonly #parts: Parts;
  readonly #local = new KeyedMutex();
  readonly #leaseMs: number;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#leaseMs = parts.settings.leaseSeconds * SECOND_MS;
  }

  run<T>(uid: string, task: () => Promise<T>): Promise<T> {
    return this.#local.run(uid, this.#parts.plans.length === 0 ? task : () => this.#leased(uid, task));
  }

  async #leased<T>(uid: string, task: () => Promise<T>): Promise<T> {
    const holder = randomUUID();
    const deadline = performance.now() + this.#leaseMs + MINUTE_MS;
    for (let pause = 5; !(await this.#move(uid, holder, 'take')); pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
      if (performance.now() > deadline)
        throw new Refusal('UNAVAILABLE', 'Another change to this account is still running. Try again.');
      await sleep(pause);
    }
    // A lease that cannot be renewed or given back runs out, which is no reason to fail the task.
    const note = (err: unknown): void => this.#parts.log.warn({ err }, "a user's turn could not be updated");
    const heartbeat = setInterval(() => void this.#move(uid, holder, 'renew').catch(note), this.#leaseMs / 3);
    try {
      return await task();
    } finally {
      clearInterval(heartbeat);
      await this.#move(uid, holder, 'release').catch(note);
    }
  }

  async #move(uid: string, holder: string, move: 'take' | 'renew' | 'release'): Promise<boolean> {
    const { store, clock } = this.#parts;
    const row = await updateRow(
      store,
      userTurns,
      { uid },
      (current) => {
        const isFree = Number(current?.held_until ?? 0) <= clock.now();
        if (current?.holder !== holder && !(move === 'take' && isFree)) return null;
        if (move === 'release') return { holder: null, held_until: null };
        return { holder, held_until: new Date(clock.now() + this.#leaseMs) };
      },
      (2 * this.#leaseMs) / SECOND_MS,
    );
    return row?.holder === holder;
  }
}
