import { rm } from 'node:fs/promises';
import pLimit from 'p-limit';
import { untilAborted, withDeadline } from '../../../model/abort.ts';
import { ScanFailure } from '../../../model/outcome.ts';
import type { Settings } from '../../../model/settings.ts';
import { type Dialer, hostOf } from '../dialer.ts';
import type { Pacer } from '../pacer.ts';
import { chromeMissing, findChrome } from './find-chrome.ts';
import { createProfile, REMOVAL, removeStaleProfiles } from './profile.ts';
import { BrowserProxy } from './proxy.ts';
import { runTaskProcess } from './task-process.ts';

export interface BrowserJob<Input> {
  /** A module that calls `serveBrowserTask`. */
  entry: URL;
  /** `url` is the page that the task opens. That navigation is paced; what the page then loads is not. */
  input: Input & { url: string };
  /** Counted from the job's turn. */
  timeoutSeconds: number;
  signal: AbortSignal;
}

interface Parts {
  settings: Pick<Settings, 'chromePath' | 'userAgent' | 'browser'>;
  dialer: Dialer;
  pacer: Pacer;
}

const MAX_MEGABYTES = 500;

// For the whole process: two browsers at once would spoil each other's timings.
const inTurn = pLimit(1);

/** Gives each job a process, a browser, a profile and a proxy of its own, and leaves none of them behind. */
export class BrowserRunner {
  readonly #parts: Parts;
  readonly #running = new Set<Promise<unknown>>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Why no job can run here, with the remedy. */
  unavailable(): ScanFailure | null {
    const { settings } = this.#parts;
    return findChrome(settings) === null ? chromeMissing(settings) : null;
  }

  /** Throws a ScanFailure, or the signal's reason. */
  run<Input, Output>(job: BrowserJob<Input>): Promise<Output> {
    const turn = inTurn(() => {
      const running = this.#runPaced<Input, Output>(job);
      this.#running.add(running);
      return running.finally(() => this.#running.delete(running));
    });
    return untilAborted(turn, job.signal);
  }

  /** Waits until aborted jobs have been cleared away. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  async #runPaced<Input, Output>(job: BrowserJob<Input>): Promise<Output> {
    const { input, timeoutSeconds, signal } = job;
    const { pacer } = this.#parts;
    const host = hostOf(new URL(input.url));
    const overdue = (): Error =>
      new ScanFailure('timeout', `The browser did not finish with ${input.url} in ${timeoutSeconds} s.`);
    signal.throwIfAborted();
    await pacer.waitTurn(host, signal);
    try {
      return await withDeadline(signal, timeoutSeconds * 1000, overdue, (deadline) =>
        this.#runConfined<Input, Output>(job, deadline),
      );
    } catch (error) {
      if (error instanceof ScanFailure && error.retryAfterMs !== null) pacer.hold(host, error.retryAfterMs);
      throw error;
    }
  }

  async #runConfined<Input, Output>(
    { entry, input }: BrowserJob<Input>,
    deadline: AbortSignal,
  ): Promise<Output> {
    const { settings, dialer } = this.#parts;
    const chromePath = findChrome(settings);
    if (chromePath === null) throw chromeMissing(settings);

    const flooded = new AbortController();
    let bytes = 0;
    const proxy = new BrowserProxy(dialer, (count) => {
      if ((bytes += count) <= MAX_MEGABYTES * 1e6) return;
      flooded.abort(new ScanFailure('too-large', `${input.url} loaded over ${MAX_MEGABYTES} MB.`));
    });
    await removeStaleProfiles();
    const profile = await createProfile(dialer.extraAuthorities);
    try {
      const { userAgent, browser } = settings;
      const plan = { chromePath, proxy: await proxy.listen(), userAgent, memoryMb: browser.memoryMb };
      const signal = AbortSignal.any([deadline, flooded.signal]);
      return await runTaskProcess<Input, Output>(entry, profile, { plan, input }, signal);
    } finally {
      await Promise.all([proxy.close(), rm(profile, REMOVAL)]);
    }
  }
}
