import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { untilAborted } from '../../src/model/abort.ts';
import { ask, spawnServer } from '../server-process.ts';
import { scrape } from '../soak/samples.ts';

const ANSWER_MS = 30_000;

/** A real `bluefrog serve`, which logs to a file. */
export class Server {
  readonly url: string;
  readonly child: ChildProcess;
  readonly logFile: string;
  /** Whether the load may use it. */
  takesCalls = false;
  readonly #exited: Promise<unknown>;

  private constructor({ url, child }: { url: string; child: ChildProcess }, logFile: string) {
    this.url = url;
    this.child = child;
    this.logFile = logFile;
    this.#exited = once(child, 'exit');
  }

  static async spawn(settings: Record<string, string>, logFile: string): Promise<Server> {
    const log = openSync(logFile, 'a');
    return new Server(await spawnServer(settings, undefined, log).finally(() => closeSync(log)), logFile);
  }

  get hasEnded(): boolean {
    return this.child.exitCode !== null || this.child.signalCode !== null;
  }

  ask<Data>(query: string, variables: object = {}): Promise<Data> {
    return untilAborted(ask<Data>(this.url, query, variables), AbortSignal.timeout(ANSWER_MS));
  }

  async readiness(): Promise<number | 'nothing'> {
    const signal = AbortSignal.timeout(ANSWER_MS);
    return (await fetch(`${this.url}/readyz`, { signal }).catch(() => null))?.status ?? 'nothing';
  }

  /** The sum of the series that start with this. */
  async metric(start: string): Promise<number> {
    const series = [...(await scrape(this.url))].filter(([name]) => name.startsWith(start));
    return series.reduce((sum, [, value]) => sum + value, 0);
  }

  async kill(): Promise<void> {
    this.takesCalls = false;
    this.child.kill('SIGKILL');
    await this.#exited;
  }
}
