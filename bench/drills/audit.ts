import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { HOUR_MS } from '../../src/model/clock.ts';
import { Load } from './load.ts';
import { restAfter, type Stage } from './stage.ts';

interface Result {
  scanner: string;
  outcome: string | null;
  reasonCode: string | null;
}

interface Found {
  tracking: { group: string | null } | null;
  discovery: { source: string | null } | null;
  availability: { status: string } | null;
  site: { title: string | null } | null;
  checks: (Result & { nextDueAt: string | null })[];
}

export interface ScanRead {
  state: string;
  steps: Result[];
}

const DOMAIN = `tracking { group } discovery { source } availability { status } site { title }
  checks { scanner outcome reasonCode nextDueAt }`;
const SCAN = 'state steps { scanner outcome reasonCode }';
const PER_CALL = 10;
const LATEST_RETRY_MS = 1.25 * HOUR_MS;

/** Puts a load on the servers, and holds them to what they acknowledged. It reads only through the API. */
export class Audit {
  readonly load: Load;
  /** The failures that the drill's fault may rightly cause. */
  excusedCodes: string[] = [];
  readonly #stage: Stage;
  readonly #newest = new Map<string, number>();
  readonly #overwritten = new Set<string>();
  readonly #inTurn = pLimit(1);
  readonly #down = new Set<string>();

  constructor(stage: Stage, { isPaused = false } = {}) {
    this.#stage = stage;
    this.load = new Load(stage, isPaused);
    let isOver = false;
    stage.atEnd(() => (isOver = true));
    // A wrong result would be gone after the next scan, so the regulars are read all the time.
    const watch = async (): Promise<void> => {
      while (!isOver) {
        const started = performance.now();
        await this.#readRegulars().catch(() => undefined);
        await sleep(restAfter(started));
      }
    };
    void watch();
  }

  /** Waits for the scans to end, and gives them. */
  async finished(ids: string[]): Promise<ScanRead[]> {
    let scans: (ScanRead | null)[] = [];
    await this.#stage.until('the scans end', async () => {
      scans = await this.#read<ScanRead>('scan', 'id', ids, SCAN);
      return scans.every((scan) => scan?.state === 'FINISHED');
    });
    return scans.filter((scan) => scan !== null);
  }

  /** Scans each regular once, so that there are results to spoil, and starts the load. */
  async begin(): Promise<void> {
    await this.finished(await Promise.all(this.load.regulars.map((name) => this.load.requestScan(name))));
    await this.load.advance();
  }

  /** With the fault over: adds new work, stops the load, and makes every check. */
  async verify(): Promise<void> {
    await this.#stage.expectReadiness(200, 'after the fault');
    await this.load.advance();
    await this.load.stop();
    await this.settle();
  }

  /** Checks all that has been acknowledged so far. */
  async settle(): Promise<void> {
    const [stage, { isPaused }] = [this.#stage, this.load];
    const [ids, tracked, logged] = [
      [...this.load.scanIds],
      new Map(this.load.tracked),
      [...this.load.logged],
    ];
    let scans: (ScanRead | null)[] = [];
    await stage.eventually(`${ids.length} accepted scans finish`, async () => {
      scans = await this.#read<ScanRead>('scan', 'id', ids, SCAN);
      return ids.flatMap((id, at) => (scans[at]?.state === 'FINISHED' ? [] : `${id} is ${scans[at]?.state}`));
    });
    const failed = scans
      .flatMap((scan) => scan?.steps ?? [])
      .filter((step) => step.outcome !== 'OK' && !this.#isExcused(step))
      .map((step) => JSON.stringify(step));
    stage.check('none of them fails without cause', failed);
    const each = (
      claim: string,
      names: string[],
      isRight: (found: Found, name: string) => boolean,
    ): Promise<void> =>
      stage.eventually(`${names.length} ${claim}`, async () =>
        [...(await this.#domains(names))].flatMap(([name, found]) =>
          found && isRight(found, name) ? [] : `${name} is ${summaryOf(found)}`,
        ),
      );
    await each(
      `acknowledged domains are still tracked${isPaused ? '' : ', and get their scheduled scan'}`,
      [...tracked.keys()],
      (found, name) => found.tracking?.group === tracked.get(name) && (isPaused || this.#isScanned(found)),
    );
    await each(
      'names in the feed are discovered and scanned',
      logged,
      (found) => found.discovery?.source === 'ct-log' && this.#isScanned(found),
    );
    await stage.until('the regulars are read', () => this.#readRegulars().then(() => true));
    stage.check('no result is replaced by an older one', [...this.#overwritten]);
    stage.check('no site is stored as down', [...this.#down]);
  }

  /** One read at a time, or a slow answer could pass for a result that went back. */
  #readRegulars(): Promise<unknown> {
    return this.#inTurn(() => this.#domains(this.load.regulars));
  }

  #isExcused({ reasonCode }: Result): boolean {
    // On a swamped machine, reading even a small page can pass its deadline.
    return [...this.excusedCodes, 'analysis-limit'].includes(reasonCode ?? '');
  }

  /** After a failure that is excused, a retry must be on the schedule. */
  #isScanned({ checks }: Found): boolean {
    const probe = checks.find(({ scanner }) => scanner === 'probe');
    if (probe === undefined) return false;
    const isRetried = Date.parse(probe.nextDueAt ?? '') < Date.now() + LATEST_RETRY_MS;
    return probe.outcome === 'OK' || (this.#isExcused(probe) && isRetried);
  }

  async #domains(names: string[]): Promise<Map<string, Found | null>> {
    const all = await this.#read<Found>('domain', 'name', names, DOMAIN);
    for (const [at, name] of names.entries()) {
      if (all[at]?.availability?.status === 'DOWN') this.#down.add(name);
      const [edition, newest] = [Number(all[at]?.site?.title ?? 0), this.#newest.get(name) ?? 0];
      if (edition < newest) this.#overwritten.add(`${name} went from page ${newest} back to ${edition}`);
      else this.#newest.set(name, edition);
    }
    return new Map(names.map((name, at) => [name, all[at] ?? null]));
  }

  async #read<T>(field: string, argument: string, keys: string[], fields: string): Promise<(T | null)[]> {
    const all: (T | null)[] = [];
    for (let start = 0; start < keys.length; start += PER_CALL) {
      const some = keys.slice(start, start + PER_CALL);
      const aliases = some.map((key, at) => `a${at}: ${field}(${argument}: "${key}") { ${fields} }`);
      all.push(
        ...Object.values(await this.load.server.ask<Record<string, T | null>>(`{ ${aliases.join(' ')} }`)),
      );
    }
    return all;
  }
}

function summaryOf(found: Found | null): string {
  return JSON.stringify(
    found && { ...found, checks: found.checks.find(({ scanner }) => scanner === 'probe') },
  );
}
