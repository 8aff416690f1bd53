import { setImmediate as nextTurn } from 'node:timers/promises';
import { rowsOf } from '../datasources/store/rows.ts';
import type { ScanPage, Store } from '../datasources/store/store.ts';
import { trackedPages } from '../datasources/tables/pages.ts';
import { ALL_PROCESSES, processes } from '../datasources/tables/processes.ts';
import { trackedDomains } from '../datasources/tables/profiles.ts';
import type { Row, Table } from '../datasources/tables/table.ts';
import type { Viewer } from '../model/account.ts';
import { DAY_MS } from '../model/clock.ts';
import { type Lane, LANES, type ScannerInfo } from '../model/scan.ts';
import type { LaneStatus, ScannerLoad, WorkerStatus } from '../model/workers.ts';
import { requireAdmin } from './access.ts';
import type { Runner } from './runner.ts';

interface Parts {
  store: Store;
  runner: Runner;
}

type Process = Row<typeof processes>;

/** The interval of each tracked target, in hours. */
interface Intervals {
  domains: number[];
  pages: number[];
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

async function* allRows<T extends Table>(store: Store, table: T): AsyncGenerator<Row<T>> {
  let cursor: string | null = null;
  do {
    const page: ScanPage<unknown> = await store.scan(table, { limit: 1000, cursor });
    yield* page.rows as Row<T>[];
    cursor = page.cursor;
    await nextTurn();
  } while (cursor !== null);
}

function loadOf(scanner: ScannerInfo, intervals: Intervals, running: Process[]): ScannerLoad {
  const { name, lane, floorHours, takesPages, isOnRequest } = scanner;
  const hours = isOnRequest ? [] : intervals.domains.concat(takesPages ? intervals.pages : []);
  const runs = sum(running.map((row) => row.runs[name] ?? 0));
  return {
    scanner: name,
    lane,
    runsPerDay: sum(hours.map((interval) => 24 / Math.max(interval, floorHours))),
    meanSeconds: runs === 0 ? null : sum(running.map((row) => row.seconds[name] ?? 0)) / runs,
  };
}

/** Tells admins which processes run, what waits, and whether the chosen intervals can be kept. */
export class Workers {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async status(viewer: Viewer): Promise<WorkerStatus> {
    requireAdmin(viewer);
    const { store, runner } = this.#parts;
    const running = await Array.fromAsync(rowsOf(store, processes, ALL_PROCESSES));
    const intervals = await this.#intervals();
    const scanners = runner.scanners.map((scanner) => loadOf(scanner, intervals, running));
    return {
      processes: running.flatMap(({ id, host, roles, started_at: startedAt, seen_at: seenAt }) =>
        host && startedAt && seenAt ? [{ id, host, roles, startedAt, seenAt }] : [],
      ),
      lanes: await Promise.all(LANES.map((lane) => this.#lane(lane, scanners, running))),
      scanners,
    };
  }

  async #lane(lane: Lane, scanners: ScannerLoad[], running: Process[]): Promise<LaneStatus> {
    const slots = sum(running.map((row) => row.slots[lane] ?? 0));
    const wanted = scanners.filter((load) => load.lane === lane && load.runsPerDay > 0);
    const seconds = wanted.flatMap(({ runsPerDay, meanSeconds }) =>
      meanSeconds === null ? [] : runsPerDay * meanSeconds,
    );
    const neededSlots = wanted.length > 0 && seconds.length === 0 ? null : sum(seconds) / (DAY_MS / 1000);
    return {
      ...{ lane, slots, neededSlots },
      backlog: await this.#parts.runner.backlog(lane),
      isOverCapacity: slots === 0 ? wanted.length > 0 : neededSlots === null ? null : neededSlots > slots,
    };
  }

  async #intervals(): Promise<Intervals> {
    const { store } = this.#parts;
    const byWatch = new Map<string, number>();
    const byDomain = new Map<string, number>();
    for await (const { uid, name, refresh_hours: hours, is_paused } of allRows(store, trackedDomains)) {
      if (is_paused || hours === null) continue;
      byWatch.set(`${uid} ${name}`, hours);
      byDomain.set(name, Math.min(hours, byDomain.get(name) ?? hours));
    }
    const pages: number[] = [];
    for await (const { uid, domain } of allRows(store, trackedPages)) {
      const hours = byWatch.get(`${uid} ${domain}`);
      if (hours !== undefined) pages.push(hours);
    }
    return { domains: [...byDomain.values()], pages };
  }
}
